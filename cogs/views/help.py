from cogs.routes.desk import Help
from cogs.views.card import Card, Option, Picker
from rules.keys import Key


class Topic(Key):
    START = "start"
    PATROLS = "patrols"
    POLICE = "police"
    TIME = "time"
    DESK = "desk"
    PRIVACY = "privacy"


PAGES = {
    Topic.START: (
        "Getting started",
        "**A first patrol**",
        "1. A GM adds a district with `/district add`, or a whole city with `/setup starter`.",
        "2. Anyone uses `/patrol start`, and picks a pace.",
        "3. At an encounter, play it out. The GM presses **Handled** or **Escaped**, and Disorder follows.",
        "**A first case**",
        "1. A GM uses `/crime report` with a title, and presses **File**.",
        "2. The police roll once a week, and I post the news. `/week advance` passes a week now.",
        "-# A GM is anyone with Manage Server, until `/setup` names a GM role.",
    ),
    Topic.PATROLS: (
        "Patrols and Disorder",
        "A shift has a few moments, more in a large or lawless district. At each one the guards roll a spot die.",
        "**Fast** catches overt crime, **Cautious** catches covert crime, and **Normal** is even.",
        "An all-clear may be a quiet moment, or a crime that you missed. Only the GM knows.",
        "Quiet moments and handled crimes lower Disorder. Missed crimes and escapes raise it.",
        "`/patrol status` brings a shift back. `/district list` shows the city.",
        "-# For GMs: `/disorder adjust`, `/disorder react`, `/odds patrol`, `/table edit`.",
    ),
    Topic.POLICE: (
        "The police",
        "Each week the police try one check, until they have passed both Investigate and Gather, or run out of time.",
        "With both passed a case is **solved**. With one, somebody is **suspected**. With none, it goes **cold**.",
        "A pass by 5 or more earns a **cut**, which ends the case sooner once both checks are passed.",
        "`/case list` and `/case show` tell you what is known.",
        "-# For GMs: a case is secret, rumours or public. `/case adjust` is for bribes and new evidence. "
        "Questioning and arrests are offered to you, and never happen by themselves.",
    ),
    Topic.TIME: (
        "Time",
        "Once a report is filed, by default a game week passes every Monday at 12:00 UTC.",
        "`/week schedule` changes the day, time, zone and channel, or makes me ask first.",
        "`/week advance` passes time now, and `/week skip` sits one update out.",
        "If I was offline, I play up to three missed updates together. After more, I ask a GM.",
    ),
    Topic.DESK: (
        "The GM's desk",
        "`/status` has all that waits on you. `/history` explains any number. `/undo` takes back any change.",
        "`/setup` names a GM role, and a private channel for digests.",
        "`/campaign rules` has the house rules. `/campaign export` saves everything to a file.",
        "For a second game on this server: `/campaign create`, then `/campaign bind`.",
    ),
    Topic.PRIVACY: (
        "Privacy",
        "I store what is typed into my commands, the ids of this server and its chosen channels and roles, "
        "and the id of whoever made each change. I cannot read your messages, and I store no member's name.",
        "`/forget` removes your id. `/campaign delete` erases a campaign.",
        "If this server removes me, its campaigns are paused, and erased 30 days later.",
        "The host's automatic backups hold a copy for up to 30 days more.",
    ),
}


def page(topic: Topic) -> Card:
    title, *blocks = PAGES[topic]
    options = [Option(PAGES[each][0], each, each is topic) for each in Topic]
    return Card(title, blocks, pickers=[Picker("Topics", Help(), options)])
