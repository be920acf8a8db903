"""The language switch, and the texts that only a browser sees."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import CHROMIUM, choose, chromium, enter, serve, settled

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("served")) as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def visitor(browser, url, locale):
    page = browser.new_context(locale=locale).new_page()
    page.set_default_timeout(90_000)
    page.goto(url)
    return page


def switch(page, name):
    page.locator(".st-key-language-switch").get_by_text(name).click()


def test_each_user_has_the_browser_s_language_until_a_switch_that_is_remembered(browser, url):
    chinese, german = visitor(browser, url, "zh-CN"), visitor(browser, url, "de-DE")
    expect(chinese.locator(".rb-grade")).to_have_text("中等")
    expect(german.locator(".rb-grade")).to_have_text("Moderate")
    expect(chinese.locator("html")).to_have_attribute("lang", "zh")

    chinese.get_by_role("tab").last.click()
    uploader = chinese.get_by_test_id("stFileUploaderDropzone")
    expect(uploader).to_contain_text(re.compile("选择文件.*单个文件不超过 50MB"))
    switch(chinese, "English")
    expect(uploader).to_contain_text("50MB per file")
    chinese.reload()
    expect(chinese.locator(".rb-grade")).to_have_text("Moderate")
    chinese.close()
    german.close()


def test_a_choice_outlasts_a_switch_and_the_entry_after_it(browser, url):
    """Streamlit would reset a choice whose label has changed, at the next entry, and weak ground would get a grade."""
    page = visitor(browser, url, "en-GB")
    page.get_by_role("button", name="Rock mass and weak ground").click()
    choose(page, "Weak when the class is", "III or worse")
    settled(page)
    choose(page, "Rock-mass class", "III")
    expect(page.locator(".rb-grade")).to_have_text("Weak ground")
    page.keyboard.press("Escape")
    link = page.url

    switch(page, "中文")
    expect(page.locator(".rb-grade")).to_have_text("软弱围岩")
    settled(page)
    assert page.url == link
    stress = page.get_by_label("σθ (MPa)", exact=True)
    stress.fill("120")
    stress.press("Enter")
    expect(page).to_have_url(re.compile("sigma_theta=120"))
    page.get_by_role("link", name="案例库").click()
    expect(page.get_by_role("heading", name="案例库")).to_be_visible()
    page.get_by_role("link", name="岩爆评估", exact=True).click()
    expect(page.locator(".rb-grade")).to_have_text("软弱围岩")
    page.close()


def test_a_tap_on_the_switch_straight_after_typing_changes_the_whole_page(browser, url):
    page = visitor(browser, url, "zh-CN")
    page.get_by_role("tab").first.wait_for()
    settled(page)
    page.get_by_label("σc (MPa)", exact=True).fill("99")
    switch(page, "English")
    expect(page.get_by_role("heading", name="Rockburst risk")).to_be_visible()
    expect(page.get_by_label("σc (MPa)", exact=True)).to_have_value("99")
    page.close()


def test_a_page_that_began_without_an_answer_offers_the_report_once_it_has_one(browser, url):
    page = visitor(browser, f"{url}/?entry=guess&sigma_c=150", "en-GB")
    expect(page.get_by_text("is not used: entry=guess")).to_be_visible()
    settled(page)
    enter(page, "σθ (MPa)", 60)
    expect(page.get_by_role("button", name="Report (HTML)")).to_be_visible()
    page.close()


def test_the_switch_asks_before_it_clears_a_form_that_was_not_sent(browser, url):
    page, asked = visitor(browser, f"{url}/zoning", "en-GB"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Open a made-up tunnel of 10 km").click()
    page.get_by_role("tab", name="One section").click()
    stretch = page.get_by_label("Stretch", exact=True)
    stretch.fill("K24+400~K24+450")
    switch(page, "中文")
    settled(page)
    assert len(asked) == 1
    expect(stretch).to_have_value("K24+400~K24+450")

    page.get_by_role("button", name="Set override").click()
    expect(page.get_by_test_id("stForm").get_by_test_id("stAlertContentError")).to_be_visible()
    switch(page, "中文")
    assert len(asked) == 2

    choose(page, "Grade", "Light")
    page.get_by_label("Reason for an override").fill("Seen in the adit")
    page.get_by_role("button", name="Set override").click()
    expect(page.get_by_text("is overridden to")).to_be_visible()
    switch(page, "中文")
    expect(page.get_by_role("tab", name="单个洞段")).to_be_visible()
    assert len(asked) == 2
    page.close()
