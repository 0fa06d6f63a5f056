"""A message is sent once, now or later, and the form says which."""

from playwright.sync_api import expect

from boulevard.text import quote, say

BAD_ADDRESS = say("server.bad_address", typed=quote("me@"))


def open_form(tab):
    tab.page.get_by_role("button", name=say("contact.title")).click()
    return tab.page.get_by_label(say("contact.title"))


def write(tab, text, reply_to=""):
    open_form(tab).fill(text)
    tab.page.get_by_label(say("contact.reply_to")).fill(reply_to)
    tab.page.get_by_role("button", name=say("contact.send")).click()
    return tab.page.locator("#letter .outcome")


def received(tab):
    return [message["text"] for message in tab.call("ask", "messages")["messages"]]


def test_a_message_written_offline_waits_and_then_the_form_says_that_it_has_gone(tab):
    with tab.device.network("down"):
        outcome = write(tab, "Hello")
        expect(outcome).to_have_text(say("contact.waiting"))
    tab.dispatch("online")
    expect(outcome).to_have_text(say("contact.sent"))
    assert received(tab) == ["Hello"]


def test_a_waiting_message_outlasts_its_page_and_a_lost_reply_and_arrives_once(tab):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    tab.page.route("**/api/messages", lose_the_reply)
    expect(write(tab, "Hello")).to_have_text(say("contact.waiting"))
    tab.reload()
    tab.page.unroute_all(behavior="wait")
    tab.sync()
    assert (received(tab), tab.call("waitingMessages")) == (["Hello"], [])
    expect(open_form(tab)).to_have_value("")


def test_a_refused_message_stays_in_the_form(tab):
    expect(write(tab, "Hello", "me@")).to_have_text(BAD_ADDRESS)
    tab.reload()
    expect(open_form(tab)).to_have_value("Hello")
    assert received(tab) == []


def test_a_message_that_is_refused_later_is_told_of_and_goes_back_into_the_form(tab):
    with tab.device.network("down"):
        expect(write(tab, "Hello", "me@")).to_have_text(say("contact.waiting"))
        tab.close()
    tab = tab.device.open_tab()
    tab.expect_told(say("device.message_refused", reason=BAD_ADDRESS))
    expect(open_form(tab)).to_have_value("Hello")
    expect(tab.page.locator("#letter .outcome")).to_have_text(BAD_ADDRESS)
    tab.expect_told(None)
