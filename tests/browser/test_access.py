"""axe-core finds no serious violation, in light or in dark. `test_games` checks each table."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE

LOOKS = pytest.mark.parametrize(
    ("screen", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "dark phone"]
)


# Each rule has a fixed impact, so the lesser ones need not run.
SERIOUS_VIOLATIONS = """async () => {
  const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
  unpainted.disabled = true;
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  unpainted.disabled = false;
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html, n.failureSummary]));
}"""


def serious_violations(seat, axe):
    if not seat.page.evaluate("'axe' in window"):
        seat.page.evaluate(axe)
    return seat.page.evaluate(SERIOUS_VIOLATIONS)


@LOOKS
def test_the_lobby(server, visit, axe, screen, scheme):
    server.create("sumo")
    lobby = visit(server.link, screen, color_scheme=scheme)
    expect(lobby.find(".rooms")).to_be_visible()
    assert serious_violations(lobby, axe) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_chat_and_the_gms_dialogs(server, sit, axe, scheme):
    gm = sit(server.create("sumo"), color_scheme=scheme)
    gm.say("S2d6>=7 様子を見る")
    gm.box.fill("/")
    expect(gm.page.get_by_role("listbox")).to_be_visible()
    assert serious_violations(gm, axe) == []
    for tool in ("招待", "操作", "設定"):
        gm.button(tool).click()
        if tool == "操作":
            gm.find('[data-control="set_value"]').click()
        assert serious_violations(gm, axe) == []
        gm.page.keyboard.press("Escape")
