"""Profiles and tabs that tests use in turn, since a used one opens a page twice as fast."""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.browser.seat import NOTE_CLICKS

MEDIA = {"color_scheme": "light", "reduced_motion": "no-preference"}
# Pages are laid out and hit-tested as ever, but painting is a third of Chromium's work, and no test
# reads the screen. axe-core reads colours, so it turns this sheet off.
UNPAINTED = """window.unpainted = new CSSStyleSheet();
unpainted.replaceSync(":root, dialog, [popover], ::backdrop { opacity: 0 !important }");
document.adoptedStyleSheets = [unpainted];"""


class Profiles:
    def __init__(self, browser):
        self.browser = browser
        self.idle = defaultdict(list)  # by their options

    @contextmanager
    def page_for(self, link, options, prepare=None):
        """Gives a blank tab in a profile that nobody else is using, with nothing stored.

        A test that alters its tab for good, other than by `prepare`, closes it or its profile.
        """
        fixed = {key: value for key, value in options.items() if key not in {*MEDIA, "viewport"}}
        idle = self.idle[repr(sorted(fixed.items()))]
        profile = idle.pop() if idle else _Profile(self.browser.new_context(**fixed))
        page = profile.tab(prepare)
        page.set_viewport_size(options["viewport"])
        page.emulate_media(**{key: options.get(key, usual) for key, usual in MEDIA.items()})
        profile.forget(page, link)
        yield page
        if profile.context in self.browser.contexts:
            profile.leave(page)
            idle.append(profile)


class _Profile:
    def __init__(self, context):
        context.add_init_script(NOTE_CLICKS)
        context.add_init_script(UNPAINTED)
        self.context, self._tabs = context, {}

    def tab(self, prepare):
        """What prepares a tab cannot be taken back, so each such function has its own."""
        kind = prepare and prepare.__code__
        if kind not in self._tabs or self._tabs[kind].is_closed():
            self._tabs[kind] = self.context.new_page()
        if prepare:
            prepare(self._tabs[kind])
        return self._tabs[kind]

    def forget(self, page, link):
        if (address := urlsplit(link)).netloc:
            stored = {"origin": f"{address.scheme}://{address.netloc}"}
            session = self.context.new_cdp_session(page)
            session.send("Storage.clearDataForOrigin", stored | {"storageTypes": "local_storage"})
            session.detach()

    def leave(self, page):
        if not page.is_closed():
            page.unroute_all(behavior="ignoreErrors")
            try:
                page.evaluate("location.host && sessionStorage.clear()")
                page.goto("about:blank")
            except Error:  # the page was on its way elsewhere, so the next test gets a new tab
                page.close()
        for other in self.context.pages:
            if other not in self._tabs.values():
                other.close()
