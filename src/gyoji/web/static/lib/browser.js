/** Tells a browser that is too old for the page so. A classic script in old syntax, which any runs. */

if (!(window.CSS && CSS.supports("color", "light-dark(red, red)") && "groupBy" in Map))
  addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.className = "too-old";
    notice.setAttribute("role", "alert");
    notice.textContent =
      "このブラウザは古いため、Gyojiを表示できません。ブラウザかOSを更新してください（Safari 17.5、Chrome 123、Firefox 121以降）。" +
      " This browser is too old for Gyoji: it needs Safari 17.5, Chrome 123 or Firefox 121.";
    document.body.insertBefore(notice, document.body.firstChild);
  });
