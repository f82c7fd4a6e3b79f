"""The pages of /help. Each has what anyone can do, and then what a GM can."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogs.ui.card import Card, Option, Picker
from cogs.ui.routes import Help
from rules.keys import Key


class Topic(Key):
    START = "start"
    PATROLS = "patrols"
    POLICE = "police"
    SUSPECTS = "suspects"
    MOVES = "moves"
    GANGS = "gangs"
    TIME = "time"
    DESK = "desk"
    CITY = "city"
    PRIVACY = "privacy"


@dataclass(frozen=True)
class HelpPage:
    title: str
    for_anyone: Sequence[str]
    for_gms: Sequence[str] = ()


PAGES = {
    Topic.START: HelpPage(
        "What you can do",
        [
            "### Players",
            "- Read the weekly paper. Under it, **Act** makes your one move of the week, and **The city** opens the "
            "rest.",
            "- `/patrol start` walks a shift in a district.",
            "- `/case list` has the cases that you know of, and `/case act` makes a move on one.",
            "- `/suspect list` has the names that the police have given out.",
            "- `/district list` shows the city.",
            "### The GM",
            "- `/setup` picks a style of play, a city, a day for the weekly update, and the channels.",
            "- `/status` has the news, whatever waits for a decision, and buttons for the rest.",
            "-# A GM is anyone with Manage Server, until `/setup` names a GM role.",
        ],
    ),
    Topic.PATROLS: HelpPage(
        "Patrols and Disorder",
        [
            "- Use `/patrol start` or press **Patrol**, then pick a pace. **Fast** catches overt crime, **Cautious** "
            "catches covert crime, and **Normal** is even.",
            "- At each moment of the shift you roll a spot die, and low is good. When you spot a crime, play it out.",
            "- An all-clear may be a quiet moment, or a crime that you missed. Only the GM knows.",
            "- Quiet moments and handled crimes lower a district's Disorder. Missed crimes and escapes raise it.",
            "- Name your squad when you start, and the paper gives it the credit.",
            "-# `/patrol status` brings an open shift back. `/district show` describes a district.",
        ],
        [
            "- End each encounter with **Handled** or **Escaped**. **Account** then shows every die.",
            "- A district's card records a landmark event, rolls the public's reaction, and gives the odds.",
            "- `/status` can cancel an open shift, and `/patrol limit` allows so many a game week.",
        ],
    ),
    Topic.POLICE: HelpPage(
        "The police",
        [
            "- Each week the police try one check, until they pass both Investigate and Gather or run out of time.",
            "- Gather finds a **witness**, and Investigate finds **evidence**. These are the case's two clues.",
            "- With both, a case ends **solved**. With one, somebody is **suspected**. With none, it goes **cold**.",
            "- The paper tells what has changed, and `/case show` tells all that is known of one case.",
        ],
        [
            "- `/crime report` drafts a case, with its exact odds. Press **File**.",
            "- A case can be secret, told in words only (rumours), or told with its dice (public).",
            "- `/case show` opens a case's card, where you can adjust, edit, close, reopen or refer it.",
            "- A questioning or an arrest is offered to you, and never happens by itself.",
            "- A breakthrough comes with a hook in your digest. **Tell the players** passes it on.",
        ],
    ),
    Topic.SUSPECTS: HelpPage(
        "Suspects",
        [
            "- **Heat** runs from 0 to 5. A first clue in your crime raises it, and so can your moves. From 3 you are "
            "watched, and your results count one step worse.",
            "- Once a case is solved, its suspects are **wanted** for 6 weeks. Heat makes them easier to find.",
            "- The trial comes 4 weeks after an arrest. Two clues convict, one may, and none drops the charge.",
            "- `/suspect show` has a rap sheet, once the police have said the name.",
        ],
        [
            "- Name suspects in a report. `/status` says who is wanted, held or due in court.",
            "- Nobody is arrested or sentenced until you press the button.",
            "- A rap sheet has **Arrest**, **Release** and **Escape**, and can change heat or merge two names.",
        ],
    ),
    Topic.MOVES: HelpPage(
        "Moves",
        [
            "A case has two clues, a **witness** and **evidence**, and the police need both. You have one move a game "
            "week: press **Act** under the paper. It lists what can matter, and what each result costs.",
            "- **Cover up** a clue that is not found yet. Once it is, **get to** the witness or **get rid of** the "
            "evidence. **Lie low** to lose heat.",
            "- On the law's side, **look for a clue**, **guard** one, or **raid** someone who is wanted.",
            "- Give the result from your own game's dice, or a d20 total, or let me roll.",
            "-# Only the GM reads what you write. A move that is refused or withdrawn is given back.",
        ],
        ["- Moves wait in `/status`, with what each would do. **Allow all** answers the week's in one press."],
    ),
    Topic.GANGS: HelpPage(
        "Gangs",
        [
            "- A gang's scheme grows each week, twice as fast if its turf is tense or worse. The paper warns before "
            "it strikes.",
            "- Covert crime on its turf is its work. Handle that to set it back, and to find a clue against a member.",
            "- It threatens each clue against it. **Guard** that with your move, or it may be lost.",
            "- Each arrest sets it back too. With nobody at large, it is broken.",
            "-# `/gang show` has the gangs that have shown themselves.",
        ],
        [
            "- **Gangs**, in `/status`, adds one or brings in the city's next. Its card has all that you can change.",
            "- A strike, or a member whom a patrol has met, comes to your desk as a report to file.",
        ],
    ),
    Topic.TIME: HelpPage(
        "Time",
        [
            "- Game time passes at a weekly update. The police roll, and I post the news.",
            "- If I was offline, I play up to three missed updates together. After more, I ask a GM.",
        ],
        [
            "- The update starts with your first report or gang, or the watch's style. It is on Mondays at 12:00 UTC, "
            "until you change it.",
            "- `/week schedule` sets its day, time and zone, or makes me ask first.",
            "- `/week advance` passes time now, and `/week skip` sits one update out.",
        ],
    ),
    Topic.DESK: HelpPage(
        "Running a campaign",
        [
            "A GM can run the whole campaign from `/status`.",
            "- **Digests** has each week's and each shift's report, to read again.",
            "- **Inbox** has everything that waits. Small offers lapse by themselves.",
            "- **History** explains any number, and **Undo** takes back the last change.",
            "- **Settings** has the schedule, the house rules, the cast, the board, **Export** and **Import**.",
            "-# For a second game on this server, use `/campaign create` and then `/campaign bind`.",
        ],
    ),
    Topic.CITY: HelpPage(
        "A city of your own",
        [
            "A GM can start from a ready-made city in `/setup`, build one, or do both.",
            "- **Districts**, in `/status`, adds and changes districts and agencies.",
            "- `/table show` has the crimes that patrols meet.",
            "- **Workbook**, under **Districts**, gives a spreadsheet to fill in, and **Import** merges it.",
            "- **Cast** takes your own people, places, suspects and gangs, and names the paper.",
            "- `/board` posts one message that keeps the city's state up to date.",
            "-# `/pointbuy` is for anyone. It turns a species' attribute dice into points to spend.",
        ],
    ),
    Topic.PRIVACY: HelpPage(
        "Privacy",
        [
            "- I store what is typed into my commands and forms, and the ids of this server and its chosen channels "
            "and roles. I store a member's id when they make a change or a move, play a suspect, may read the GM "
            "channel or ask for direct messages.",
            "- I cannot read your messages, and I store no member's name.",
            "- `/forget` removes your id. `/campaign delete` erases a campaign.",
            "- If this server removes me, its campaigns are paused, and erased 30 days later.",
            "- The host's automatic backups hold a copy for up to 30 days more.",
        ],
    ),
}


def page(topic: Topic, *, is_gm: bool) -> Card:
    shown = PAGES[topic]
    for_gms = ["### As the GM", *shown.for_gms] if is_gm and shown.for_gms else []
    others = [Option(PAGES[each].title, each) for each in Topic if each is not topic]
    return Card(shown.title, [*shown.for_anyone, *for_gms], pickers=[Picker("Read about…", Help(), others)])
