"""A full round of every sample, played through the GM's page and a player's. No script may fail."""

import re
from random import Random

import pytest

from gyoji.engine.runtime.scenarios import samples
from tests.browser.seat import PHONE
from tests.support.server import SEED

SHIPPED = [name for name in samples() if not name.startswith("sumo")]

# Answers a prompt once the page shows it. In one call, since a round has dozens.
ANSWER = """([id, luck]) => {
  const form = document.querySelector(`.prompt[data-prompt="${id}"]:not([data-answered])`);
  if (!form) return false;
  const any = (all) => all[Math.floor(luck * all.length)];
  const open = ".choice:not([aria-disabled])";
  const confirm = form.querySelector(".confirm button");
  const choices = [...form.querySelectorAll(`:scope > .picks ${open}`)];
  if (confirm) {
    for (const choice of form.querySelectorAll(`${open}[aria-pressed=false]`))
      if (confirm.disabled) choice.click();
    confirm.click();
  } else if (choices.length) any(choices).click();
  else {
    const cell = any(document.querySelectorAll(".reach"));
    const { x, y, width, height } = cell.getBoundingClientRect();
    const middle = { clientX: x + width / 2, clientY: y + height / 2 };
    document.querySelector(".map").dispatchEvent(new MouseEvent("click", middle));
    document.querySelector(`.menu ${open}`)?.click();
  }
  return true;
}"""


def past_the_first_round(state):
    tags = [tag for each in state["widgets"] if each["type"] == "banner" for tag in each["tags"]]
    return state["over"] or any(re.search("第[2-9]", tag["label"]) for tag in tags)


def plainest(field):
    """Gives a legal answer for a seat with no page: the default, or else the first choices."""
    default = field.get("default")
    offered = [each["value"] for each in field.get("choices", ()) if "barred" not in each]
    if field["kind"] == "some":
        return offered[: field.get("least", 0)]
    return offered[0] if field["kind"] == "one" and default not in offered else default


@pytest.mark.parametrize("sample", SHIPPED)
def test_a_round_is_played_by_the_gm_and_a_player(server, sit, sample):
    made, rng = server.create(sample), Random(SEED)
    clients = {seat: server.sit(made, seat) for seat in made["tokens"]}
    clients["gm"].send("configure", settings={"countdown": None, "odds": False})
    pages = {"gm": sit(made, "gm").page, "p1": sit(made, "p1", PHONE).page}
    answered = []
    while not past_the_first_round(clients["gm"].sync()):
        assert len(answered) < 400, "the round does not end"
        seat = next(seat for seat in clients if clients[seat].sync()["prompts"])
        client, prompt = clients[seat], clients[seat].state["prompts"][0]
        if seat in pages:
            pages[seat].wait_for_function(ANSWER, arg=[prompt["id"], rng.random()])
        else:
            value = plainest(prompt["fields"][0])
            assert client.send("answer", prompt=prompt["id"], value=value)["type"] == "done"
        client.until(lambda state, prompt=prompt: prompt not in state["prompts"])
        answered.append(seat)
    assert "p1" in answered
