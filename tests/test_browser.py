"""Plays the demo in Chromium. With BLOTTER_SCREENSHOTS set to a folder, it also takes the README's pictures."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture
def demo():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    command = [Path(sys.executable).with_name("blotter"), "demo", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1100, "height": 1500})
                page.goto(address)
                yield Demo(page, expect)
        finally:
            process.terminate()
        assert process.communicate(timeout=30)[1] == ""
    assert process.returncode == 0


class Demo:
    def __init__(self, page, expect):
        self.page, self.expect = page, expect
        self.messages = page.locator("#channel-message-list > *")
        self.timeline = page.locator("#channel-message-list")

    def idle(self):
        self.page.wait_for_timeout(400)
        self.expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    def view_as(self, name):
        self.page.get_by_label("Viewing as").select_option(label=name)
        self.idle()

    def press(self, label):
        self.timeline.get_by_role("button", name=label, exact=True).last.click()
        self.idle()

    def command(self, name, required=None):
        self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        if required:
            self.page.keyboard.type(required)
            self.idle()
            self.page.keyboard.press("Escape")
        self.page.keyboard.press("Enter")
        self.idle()

    def sees(self, words):
        self.expect(self.timeline).to_contain_text(words)

    def photograph(self, name, words):
        self.sees(words)
        if folder := os.environ.get("BLOTTER_SCREENSHOTS"):
            self.page.wait_for_timeout(1000)
            self.messages.filter(has_text=words).last.screenshot(path=Path(folder, f"{name}.png"))


def test_a_patrol_and_a_case_as_player_and_gm(demo):
    demo.view_as("Player")
    demo.press("Normal")
    demo.sees("Normal pace")
    demo.view_as("GM")
    demo.photograph("patrol", "Normal pace")
    while "Shift over" not in demo.timeline.inner_text():
        demo.press("Handled")

    demo.command("crime report", "The bell tower fire")
    demo.photograph("draft", "Draft: The bell tower fire")
    demo.press("File")
    demo.sees("Filed case 2")
    demo.command("fast-forward")
    demo.photograph("blotter", "Police blotter")
    demo.command("status")
    demo.photograph("status", "Week 1: the GM's digest")
    demo.command("district list")
    demo.photograph("districts", "Districts")

    demo.view_as("Player")
    demo.command("case show", "the bell tower fire")
    demo.sees("Week 1: ")
    assert not re.search(r"\bDC\b|Disorder|digest", demo.timeline.inner_text())
