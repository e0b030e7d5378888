"""The GM's undo buttons, while a player goes on playing."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.test_evening import plot


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_gm_undoes_their_own_change_and_a_plot_stays(server, sit, screen):
    made = server.create("shinobigami-duel")
    gm, player = sit(made, "gm", screen), sit(made, "p1")
    gm.button("操作").click()
    gm.find('[data-control="overrule"]').click()
    gm.button("実行").click()
    expect(gm.undo()).to_contain_text("GMの操作")
    expect(gm.undo("操作を戻す")).to_have_count(0)

    plot(player, 3)
    expect(gm.undo().locator("small")).to_contain_text("の回答")
    expect(gm.undo()).to_have_accessible_name("ひとつ戻す: 疾風の回答")
    expect(gm.undo()).not_to_contain_text("3")
    gm.undo("操作を戻す").click()
    expect(player.log).to_contain_text("GMがひとつ戻しました: GMの操作")
    expect(player.log.locator("s")).to_have_count(1)
    expect(player.find(".prompt[data-answered]")).to_be_visible()

    gm.pause()
    gm.undo().click()
    expect(player.prompt).to_contain_text("プロット")
