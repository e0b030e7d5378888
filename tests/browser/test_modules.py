"""Joined modules do what they would do apart."""

from gyoji.web.modules import joined

MODULES = {
    "room/main.js": """import * as odd from "../odd.js";
import {
  isEven as even,
  table,
} from "../even.js";
const name = await "main";
window.seen = [name, even(4), odd.isOdd(4), table.isOdd(3), odd.named(), window.order];
""",
    "odd.js": """/** They import each other. */
import { isEven } from "./even.js";
const name = "odd";
export const ONE = 1;
export const named = () => name + window.name;
export function isOdd(n) { return n > 0 && isEven(n - 1); }
window.order.push(name);
""",
    "even.js": """import { isOdd, ONE } from "./odd.js";
const name = "even";
export const table = { isOdd };
export const isEven = (n) => n === 0 || isOdd(n - ONE);
window.order = [name];
""",
}


def test_each_keeps_its_own_names_and_runs_once_after_those_that_it_imports(browser, tmp_path):
    (tmp_path / "room").mkdir()
    for name, source in MODULES.items():
        (tmp_path / name).write_text(source, "utf-8")
    with browser.new_page() as page:
        page.add_script_tag(content=joined(tmp_path, "room/main.js"), type="module")
        seen = page.wait_for_function("window.seen").json_value()
    assert seen == ["main", True, False, True, "odd", ["even", "odd"]]
