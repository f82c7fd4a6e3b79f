"""The cards for the welcome, /setup and starter cities. They hold no secrets, since a manager may be a player."""

from collections.abc import Sequence

from bot.game.city import starters
from bot.game.city.starters import Added, SecondStarter, city
from bot.store.records import Campaign, Starter, Style
from bot.text import words
from cogs.channels.cards import gms
from cogs.reports.routes import NewReport
from cogs.setup.routes import (
    AddStarter,
    PickGmChannel,
    PickGmRole,
    PickNewsChannel,
    PickNewsRole,
    PickStarter,
    PickStyle,
)
from cogs.ui import way_back
from cogs.ui.card import (
    DIVIDER,
    AnyPicker,
    Block,
    Button,
    Card,
    ChannelPicker,
    Colour,
    Emphasis,
    Item,
    Option,
    Picker,
    RolePicker,
    confirmation,
)
from cogs.ui.routes import Help, OpenStep, ShowDesk, ShowSetup, Step
from cogs.ui.text import channel, role, safe, small
from cogs.weeks.gm import cards as week_cards
from cogs.weeks.routes import ChangeSchedule

NOW_A_PLAYER = "⚠️ You do not have that role, so you are now a player. Take the role, or use `/setup clear`."
NEWS_KINDS = ("text", "news", "public_thread")

STYLES = {
    Style.OUTLAWS: "The police hunt the characters, and close in once they have both clues.",
    Style.WATCH: "The characters are the law. Two shifts a week must hold the districts, and a gang.",
    Style.BY_THE_BOOK: "The published rules, with nothing turned on.",
}

WELCOME = Card(
    "Blotter is here",
    [
        "I run the city around your tabletop game. Players walk patrols, the police work their cases a roll a week, "
        "and I print the news.",
        DIVIDER,
        "**Running the game?** Press **Set up**. It takes a few picks, and the Manage Server permission.",
        "**Playing?** Press **How it works**.",
    ],
    [Button("Set up", ShowSetup(), Emphasis.MAIN), Button("How it works", Help())],
)


def _row(heading: str, state: str, button: Button, *, done: object) -> Item:
    return Item(f"{'✅' if done else '⬜'} **{heading}**\n{small(state)}", button)


def _rows(campaign: Campaign, *, is_gm: bool) -> list[Block]:
    city = f"{starters.city(campaign.starter).name} is in." if campaign.starter else "Ready-made, or build your own."
    style = (
        f"{campaign.style.label}. {STYLES[campaign.style]}" if campaign.style else "Outlaws, the watch, or by the book."
    )
    news = week_cards.news_channel(campaign)
    news += f" The weekly post notifies {role(campaign.news_role)}." if campaign.news_role else ""
    digests = "There is no GM channel, so digests wait in `/status`."
    digests = f"Digests go to {channel(campaign.gm_channel)}." if campaign.gm_channel else digests
    # A running schedule could give a secret case away.
    timing = _row(
        "The weekly update", week_cards.in_brief(campaign), Button("Schedule", ChangeSchedule()), done=campaign.started
    )
    return [
        _row("Who are the characters?", style, Button("Style", OpenStep("style")), done=campaign.style),
        _row("A city", city, Button("City", OpenStep("city")), done=campaign.starter),
        *([timing] if is_gm else []),
        _row("Players' news", news, Button("News", OpenStep("news")), done=campaign.news_channel),
        _row("The GM's channel", digests, Button("Channel", OpenStep("gm_channel")), done=campaign.gm_channel),
        _row("The GM role", f"GMs: {gms(campaign)}.", Button("Role", OpenStep("gm_role")), done=campaign.gm_role),
    ]


def checklist(
    campaign: Campaign, added: Sequence[str], readers: Sequence[str], obstacles: Sequence[Block], *, is_gm: bool
) -> Card:
    blocks = [
        *([*added, DIVIDER] if added else ["Each step is optional, and can be changed later."]),
        *_rows(campaign, is_gm=is_gm),
        *readers,
        *(obstacles or [small("✅ I have the permissions that I need.")]),
    ]
    buttons = [Button("Report a crime", NewReport(), Emphasis.MAIN), Button("Open the desk", ShowDesk())]
    return Card("Setup", blocks, buttons if is_gm else [])


def _step(title: str, explanation: Sequence[str], *pickers: AnyPicker) -> Card:
    return Card(title, explanation, [way_back.TO_SETUP], pickers)


def step(which: Step, campaign: Campaign, *, is_gm: bool) -> Card:
    match which:
        case "style":
            styles = [Option(it.label, it, it is campaign.style, meaning) for it, meaning in STYLES.items()]
            explanation = [f"**{it.label}.** {meaning}" for it, meaning in STYLES.items()]
            explanation.append(small("`/campaign rules` can change what this turns on, one by one."))
            return _step("Who are the characters?", explanation, Picker("Pick a style of play", PickStyle(), styles))
        case "city":
            cities = {starter: starters.city(starter) for starter in Starter}
            options = [Option(f"{key.label}: {it.name}", key, detail=it.summary) for key, it in cities.items()]
            return _step(
                "A city",
                [
                    "A starter city has districts to patrol, police, and crimes of its own. You can rename any of it.",
                    small("To build your own instead, press **Districts** in `/status`."),
                ],
                Picker("Pick a starter city", PickStarter(), options),
            )
        case "news":
            place = ChannelPicker("Pick the news channel", PickNewsChannel(), NEWS_KINDS, campaign.news_channel)
            return _step(
                "Players' news",
                [
                    "The weekly post goes to a channel that players read." + ("" if is_gm else " A GM picks it."),
                    small("It notifies nobody, unless you pick a role too."),
                ],
                *([place] if is_gm else []),
                RolePicker("Pick a role to notify", PickNewsRole(), campaign.news_role),
            )
        case "gm_channel":
            return _step(
                "The GM's channel",
                [
                    "Digests and players' moves can arrive in a private channel. They hold secrets, so I check who "
                    "can read it.",
                    small("Give me access to that channel first. Without one, everything waits in `/status`."),
                ],
                ChannelPicker("Pick the GM's channel", PickGmChannel(), ["text"], campaign.gm_channel),
            )
        case "gm_role":
            return _step(
                "The GM role",
                [
                    "Whoever has this role is a GM. Everyone else is a player, so an admin can play unspoiled.",
                    small("Give yourself the role first. Without one, anyone with Manage Server is a GM."),
                ],
                RolePicker("Pick the GM role", PickGmRole(), campaign.gm_role),
            )


def question(it: SecondStarter) -> Card:
    first, second = city(it.first).name, city(it.second).name
    blocks = [
        f"This campaign began as **{first}**. The districts and agencies of **{second}** join those that are here, "
        "and none is removed.",
        f"**Confirm** keeps the crimes and the flavour of {first}.",
        f"**Switch setting** takes those of {second} instead. Crimes that a GM has written or changed stay.",
    ]
    switch = Button("Switch setting", AddStarter(it.key, switch=True))
    return confirmation(f"Add {second} too?", blocks, AddStarter(it.key), switch)


def added(it: Added) -> list[str]:
    crimes = "" if it.all_its_crimes else " Where the campaign had crimes already, they stay in place of the starter's."
    return [
        f"**{city(it.starter).name} is in.** New districts: {safe(words.listed(it.districts)) or 'none'}.{crimes}",
        small("A GM can take it out again with `/undo`."),
    ]


def card(it: Added) -> Card:
    return Card("", added(it), colour=Colour.GOOD)
