/** Language and light or dark, for this browser. */

import { labelled, select } from "./dom.js";
import { recall, remember } from "./memory.js";
import { lang, t } from "./words.js";

const applyTheme = () => (document.documentElement.dataset.theme = recall("theme") ?? "system");
applyTheme();

export function preferenceFields() {
  const languages = select(
    [
      ["ja", "日本語"],
      ["en", "English"],
    ],
    lang,
    (chosen) => {
      remember("lang", chosen);
      location.reload();
    },
  );
  const themes = select(
    ["system", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]),
    recall("theme") ?? "system",
    (chosen) => {
      remember("theme", chosen);
      applyTheme();
    },
  );
  return [labelled(t("language"), languages), labelled(t("theme.title"), themes)];
}
