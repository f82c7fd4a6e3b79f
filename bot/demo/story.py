"""The two campaigns that a visitor can walk in on. Each stops at a choice, and nothing after that is arranged."""

from bot.demo.stage import Stage
from bot.store import lookup
from bot.store.records import Style

OUTLAW, CLOSING_CASE = "Nightjar", "The mint job"
OFFICER, GANG, TURF, BOILING = "Sergeant Wren", "The Low Water Company", "Eelmarket", "Tanners' Ditch"
WITNESSES = {Style.OUTLAWS: "Odo Finch", Style.WATCH: "Marta Reed"}


async def _report(stage: Stage, title: str, district: str, length: int, **options: object) -> None:
    await stage.prepare(
        "crime report", "File", title=title, district=district, length=length, lucky_dice="5 5", **options
    )


async def _move(stage: Stage, character: str, move: str, target: str, result: str) -> None:
    """An earlier move of the visitor's, by which the bot knows their character."""
    await stage.command(
        stage.player, stage.channel, "case act", character=character, move=move, target=target, result=result
    )
    await stage.prepare("status", "Allow")


async def _outlaws(stage: Stage) -> None:
    """Nightjar is watched, a week from being wanted, and behind a second crime."""
    await _report(stage, CLOSING_CASE, "Candlewick Rise", 8, suspects=OUTLAW)
    await stage.prepare("case edit", case="1", witness=WITNESSES[Style.OUTLAWS])
    await _report(stage, "The tower fire", TURF, 12, suspects=OUTLAW, time="night")
    await _report(stage, "The magistrate's letters", "Candlewick Rise", 12, visibility="secret")
    for d20s in ("9 1 1", "10 1 1", "1 1"):
        await stage.prepare("week advance", dice=d20s)
    await _move(stage, OUTLAW, "tamper", "evidence", "botch")
    await stage.prepare("week advance", dice="1 1")


async def _watch(stage: Stage) -> None:
    """The gang is a week from striking and threatens a witness, and another district is boiling."""
    await stage.prepare("campaign rules", rule="living_city", enabled=False)  # or the week would move the districts
    await _report(stage, "The drowned clerk", TURF, 8, suspects="Tuppence Weir", other=-3)
    await stage.prepare("case edit", case="1", witness=WITNESSES[Style.WATCH])
    await _move(stage, OFFICER, "assist", "witness", "critical")
    await stage.prepare("disorder adjust", district=BOILING, amount=13, reason="The tanneries cut their wages")
    await stage.prepare("gang show", gang=GANG)
    await stage.press(stage.gm, stage.backstage, "Edit", progress="10")
    await stage.prepare("week advance", dice="1")
    await stage.prepare("campaign rules", rule="living_city", enabled=True)


async def begin(stage: Stage, side: Style, zone: str) -> None:
    """Replace the server's campaigns with one side's. Its dice are typed, so every visitor meets the same choice."""
    async with stage.bot.database.reading() as connection:
        earlier = await lookup.of_guild(connection, stage.guild)
    for campaign in earlier:
        await stage.prepare("campaign delete", "Confirm", campaign=campaign.name)
    await stage.prepare("setup", starter="fantasy", style=side.value)
    await stage.prepare("week schedule", mode="auto", day="friday", time="19:00", zone=zone, channel=stage.channel)
    await (_outlaws if side is Style.OUTLAWS else _watch)(stage)
