"""A person at the page, who goes by what is on the screen and knows no game."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# One under a countdown may go at any moment, so this person lets it run out.
OPEN_PROMPT = ".dock:not(.may-react) .prompt:not([data-answered])"
UNPICKED = ".prompt .choice[aria-pressed=false]:not([aria-disabled]):visible"
NOTE_CLICKS = "addEventListener('click', (e) => e.detail && (window.clicked = e.timeStamp), true)"
OUTLAST_DOUBLE_CLICK = """new Promise((done) =>
  setTimeout(done, window.clicked ? window.clicked + 510 - performance.now() : 0))"""
IN_SIGHT = """(cell) => {
  const { x, y, width, height } = cell.getBoundingClientRect();
  const there = document.elementFromPoint(x + width / 2, y + height / 2);
  return cell.closest(".map")?.contains(there) ?? true;
}"""


class Seat:
    def __init__(self, page):
        self.page = page
        self.find = page.locator
        self.status = self.find(".status")
        self.prompt = self.find(OPEN_PROMPT)
        self.choices = self.find(".prompt > .picks .choice:not([aria-disabled]):visible")
        self.log = self.find(".log")
        self.box = self.find(".composer textarea")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def undo(self, verb="ひとつ戻す"):
        """Its name goes on to say what it takes back."""
        return self.page.get_by_role("button", name=f"{verb}: ")

    def tap(self, target):
        """By finger on a phone, by mouse elsewhere."""
        (target.tap if self.page.viewport_size == PHONE["viewport"] else target.click)()

    def pause(self):
        """Waits until the next click in the same place is no double click."""
        self.page.evaluate(OUTLAST_DOUBLE_CLICK)

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def prompt_id(self):
        ids = self.prompt.evaluate_all("forms => forms.map(form => form.dataset.prompt)")
        return ids[0] if ids else None

    def answer(self, act):
        """Does `act` to the open prompt, and sees the prompt go."""
        asked = self.prompt.get_attribute("data-prompt")
        act()
        expect(self.find(f'{OPEN_PROMPT}[data-prompt="{asked}"]')).to_have_count(0)

    def answer_somehow(self, rng):
        """Any legal answer, by keyboard."""
        confirm = self.find(".prompt .confirm button")

        def act():
            for heading in self.find(".prompt > .picks .long-list summary").all()[:1]:
                heading.press("Enter")  # a long list starts folded
            if confirm.count():
                while confirm.is_disabled():
                    self.find(UNPICKED).first.press("Enter")
                confirm.press("Enter")
            elif count := self.choices.count():
                self.choices.nth(rng.randrange(count)).press("Enter")
            else:
                self.pick_cell(self.find(".reach").first)

        self.answer(act)

    def is_asked(self):
        """Waits for a prompt. False if the fight ends first."""
        over = self.find(".dock.over")
        expect(self.prompt.or_(over)).to_be_visible()
        return not over.count()

    def pick_cell(self, cell):
        self.pause()
        self.point_at(cell)
        menu = self.find(".menu .choice:not([aria-disabled])")
        if menu.count():
            self.tap(menu.first)

    def point_at(self, cell):
        """Clicks or taps the middle of a cell, whatever stands on it."""
        cell.scroll_into_view_if_needed()
        if not cell.evaluate(IN_SIGHT):
            self.find(".zoom button").last.press("Enter")  # the whole map
        place = middle(cell)
        touch = self.page.viewport_size == PHONE["viewport"]
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*place)

    def stop_countdowns(self):
        """As the GM."""
        self.button("設定").click()
        self.page.get_by_label("割り込みを待つ時間").select_option(label="待たない")
        self.page.keyboard.press("Escape")


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
