"""Plays the demo in Chromium. With BLOTTER_SCREENSHOTS set to a folder, it also takes the README's pictures."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}


@pytest.fixture
def demo(viewport, zone):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    command = [Path(sys.executable).with_name("blotter"), "demo", "--no-open"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | {"TZ": zone}
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport=viewport)
                page.goto(address)
                yield Demo(page, expect)
        finally:
            process.terminate()
        assert process.communicate(timeout=30)[1] == ""
    assert process.returncode == 0


class Demo:
    def __init__(self, page, expect):
        self.page, self.expect = page, expect
        self.timeline = page.locator("#channel-message-list")
        self.form = page.locator("#modal-root")
        self.idle()

    def idle(self):
        """Until the page has nothing under way, which it must not report as a failure."""
        self.page.wait_for_timeout(100)
        status = self.page.locator("#action-status")
        self.expect(status).not_to_contain_text("…")
        self.expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
        assert not re.search("uncertain|not completed", status.text_content())

    def message(self, words):
        return self.timeline.locator("> article").filter(has_text=words).last

    def sees(self, words):
        self.expect(self.timeline).to_contain_text(words)

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.idle()

    def press(self, label, within=None):
        (within or self.timeline).get_by_role("button", name=label, exact=True).last.click()
        self.idle()

    def pick(self, option, picture=""):
        """From the open form's first list."""
        self.form.get_by_role("combobox").first.click()
        if picture and (path := self.path_for(picture)):
            self.form.get_by_role("dialog").screenshot(path=path)
        self.page.get_by_role("option").filter(has_text=option).click()
        self.idle()

    def fill(self, answers):
        for label, text in answers.items():
            self.form.get_by_label(label).fill(text)
        self.press("Submit", self.form)

    def follow(self, step, label):
        """The step's button must be on the screen."""
        card = self.message(step)
        self.expect(card.get_by_role("button", name=label, exact=True)).to_be_in_viewport()
        self.press(label, card)

    def command(self, name):
        self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        self.page.get_by_role("button", name=re.compile("^(Run|Send)")).last.click()
        self.idle()

    def answer(self, words=""):
        """The newest message, which must be on the screen."""
        newest = self.timeline.locator("> article").last
        self.expect(newest).to_contain_text(words)
        self.expect(newest).to_be_in_viewport()
        return newest.inner_text()

    def scroll_to_the_top(self):
        self.timeline.locator("> article").first.scroll_into_view_if_needed()
        self.idle()

    def insist(self, attempt, refusal):
        """Try again for as long as the bot says to wait, as a visitor would."""
        for _ in range(40):
            attempt()
            if refusal not in self.answer():
                return
            self.page.wait_for_timeout(5000)
        pytest.fail(f"The bot still says “{refusal}”.")

    def path_for(self, picture):
        folder = os.environ.get("BLOTTER_SCREENSHOTS")
        return folder and self.page.viewport_size == PHONE and Path(folder, f"{picture}.png")

    def photograph(self, name, message):
        """Take a picture of a message, as a phone shows it."""
        if path := self.path_for(name):
            self.page.mouse.move(0, 0)
            self.page.set_viewport_size(PHONE | {"height": 1600})
            self.page.wait_for_timeout(1000)
            message.screenshot(path=path)
            self.page.set_viewport_size(PHONE)
            self.page.wait_for_timeout(1000)
            self.timeline.locator("> article").last.scroll_into_view_if_needed()

    def reads_the_paper(self, words):
        self.expect(self.message("The Harrowmere Crier")).to_contain_text(words)
        self.expect(self.message("The Harrowmere Crier")).to_be_in_viewport(ratio=0.5)


@pytest.mark.parametrize(
    ("viewport", "zone"), [(DESKTOP, "America/New_York"), (PHONE, "Etc/UTC")], ids=["desktop", "phone"]
)
def test_each_side_has_a_choice_and_a_paper_and_play_goes_on(demo):
    play_outlaws(demo)
    play_the_watch(demo)
    play_on_as_the_gm(demo)
    play_on_as_a_player(demo)


def play_outlaws(demo):
    demo.follow("Pick a side", "Play outlaws")
    demo.photograph("witness", demo.message("The witness is found"))
    demo.follow("You are Nightjar", "Act")
    demo.pick("Get to Odo Finch", picture="act")
    demo.press("Submit", demo.form)
    demo.expect(demo.message("Nightjar has heat")).to_be_in_viewport()
    demo.follow("The demo's GM", "Next paper")
    demo.sees("The clock runs on to Friday, January 2, 2026 at 7:00 PM")
    demo.reads_the_paper("Odo Finch")
    assert not re.search(r"\bDC\b|magistrate's letters", demo.timeline.inner_text())


def patrol(demo, card, district, pace):
    demo.follow(card, "Patrol")
    demo.pick(district)
    demo.press("Submit", demo.form)
    if district == "Eelmarket":
        demo.photograph("pace", demo.message("The turf of"))
    demo.follow(f"Patrol: {district}", pace)


def play_the_watch(demo):
    demo.follow("You chose: Get to Odo Finch", "Play the watch")
    demo.photograph("threat", demo.message("A threat from"))
    patrol(demo, "You are Sergeant Wren", "Eelmarket", "Cautious")
    patrol(demo, "Left this week: 1 patrol and your move", "Tanners' Ditch", "Fast")
    demo.follow("Left this week: your move", "Act")
    demo.pick("Guard Marta Reed")
    demo.press("Submit", demo.form)
    demo.follow("Now see what comes of it", "Next paper")
    demo.reads_the_paper("Marta Reed")
    demo.answer("a cautious patrol in Eelmarket")


def play_on_as_the_gm(demo):
    def pass_a_week():
        demo.command("status")
        demo.answer("Week 2")
        demo.press("Pass a week")
        demo.press("Confirm")

    demo.press("Act", demo.message("The Harrowmere Crier"))
    demo.pick("Something else")
    demo.fill({"How?": "I offer Tuppence Weir a pardon."})
    demo.view_as("GM")
    demo.command("status")
    demo.press("Allow")
    demo.command("status")
    demo.press("Report a crime")
    demo.fill({"Title": "The harbourmaster's ledger"})
    demo.press("File")
    demo.insist(pass_a_week, "ask again in")
    demo.command("status")
    demo.answer("Week 3")


def play_on_as_a_player(demo):
    demo.view_as("Player")
    demo.sees("The harbourmaster's ledger")
    demo.command("status")
    demo.answer("That is for the GM.")
    demo.scroll_to_the_top()
    demo.command("patrol status")
    demo.answer("No shift is open here")
    assert not re.search(r"\bDC\b|Disorder", demo.timeline.inner_text())

    demo.press("Patrol")
    demo.pick("Eelmarket")
    demo.press("Submit", demo.form)
    for _ in range(5):
        demo.command("patrol status")
    demo.insist(lambda: demo.command("patrol status"), "Try again in a minute")
    demo.answer("Eelmarket")
    demo.page.reload()
    demo.idle()
    demo.answer("Eelmarket")
