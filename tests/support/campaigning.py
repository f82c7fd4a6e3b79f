"""A GM and two players who play the whole game at random, and leave every button and form lying about."""

import json

from tests.support import limits
from tests.support.server import DOCKS, components, payload

PARTS = {
    "districts": ("Quays", "Hill", "Mews", "Fens"),
    "gangs": ("Eels", "Owls", "Rats"),
    "suspects": ("Pike", "Sprat", "Elver", "Hoot", "Vex", "Moth"),
    "people": ("Marta", "Odo", "Lark"),
    "places": ("Inn", "Yard"),
    "squad": ("Nib", "Tansy", "Oak"),
}
# These leave the game, or cost much and change nothing.
NOT_PRESSED = ("Workbook", "Export", "Sheet", "Notify me", "Back to desk", "Cancel", "Help")


def as_shown(screen):
    """What a form sends if nothing in it is touched."""
    answers = {}
    for field in (it["component"] for it in screen.form.modal["components"]):
        if "options" in field:
            chosen = [it for it in field["options"] if it.get("default")]
            answers[field["custom_id"]] = [it["value"] for it in chosen or field["options"][: field.get("required", 1)]]
        elif field["type"] == 4:
            answers[field["custom_id"]] = field.get("value") or "Nib" * field.get("required", False)
    return answers


class Table:
    """`dress` makes each name that is typed, from a plain word. `saved` is the export as it was before the action."""

    def __init__(self, server, chance, dress=lambda word, length=60: word):
        self.server, self.chance, self.dress = server, chance, dress
        self.players = [server.player, server.member("second")]
        server.may_notify |= {it.id for it in (*self.players, server.gm)}
        self.saved, self.exports, self.controls, self.forms, self.texts = {}, [], {}, [], []
        self.is_held = False

    def note(self, screen):
        for message in screen.messages:
            self.texts.append(limits.words(payload(message) | {"components": []}))
            for node in limits.nodes(components(message)):
                if "content" in node:
                    self.texts.append(node["content"])
                elif node["type"] in (2, 3) and "custom_id" in node and node.get("label") not in NOT_PRESSED:
                    self.controls.setdefault(node["custom_id"].partition(":")[0], []).append(node)
        return screen

    async def run(self, command, /, by=None, **options):
        screen = await self.server.run(command, by=by, **{key: it for key, it in options.items() if it is not None})
        return await self.press("Confirm", self.note(screen))

    async def press(self, label, screen, *values):
        """Press a button, if it is there."""
        return (
            self.note(await self.server.use(control, values=values)) if (control := screen.control(label)) else screen
        )

    async def click(self, custom_id, by=None, values=()):
        return self.note(await self.server.forge(custom_id, by, values))

    async def follow(self, *labels):
        screen = await self.run("status")
        for label in labels:
            screen = await self.press(label, screen)
        return screen

    async def fill(self, screen, by=None, **answers):
        return self.note(await self.server.fill(screen, by, **as_shown(screen) | answers)) if screen.form else screen

    def new(self, part):
        return self.dress(self.chance.choice(PARTS[part]))

    def several(self, part, most):
        return ", ".join(map(self.dress, self.chance.sample(PARTS[part], self.chance.randint(1, most))))

    def old(self, part):
        return self.chance.choice([it["name"] for it in self.saved[part]] or [self.new(part)])

    def among(self, part):
        """A name from the gangs' turf or members, more often than not."""
        theirs = [name for it in self.saved["gangs"] for name in it["turf" if part == "districts" else "members"]]
        return self.chance.choice(theirs) if theirs and self.chance.random() < 0.8 else self.old(part)

    def a_case(self):
        newest = self.saved["cases"][-4:]
        return f"#{self.chance.choice(newest)['number']}" if newest else "#1"

    async def set_the_scene(self):
        for name in PARTS["districts"][:3]:
            await self.run("district add", **DOCKS | {"name": self.dress(name), "disorder": 14})
        await self.run("agency add", name=self.dress("Feds"))
        await self.run("campaign rules", rule="closing_in", enabled=True)
        members = ", ".join(map(self.dress, PARTS["suspects"][:3]))
        await self.run("gang add", name=self.dress("Eels"), district=self.dress("Quays"), members=members)
        await self.run("board")
        for _ in range(2):
            self.saved = await self.server.export()
            await self.add_to_the_cast()
            await self.file()

    async def add_a_gang(self):
        if self.chance.random() < 0.3:
            await self.press("Bring them in", await self.run("gang show"))
        else:
            members = self.chance.choice([None, self.several("suspects", 3), self.several("suspects", 2)])
            scheme = self.dress("Rule", 200)
            await self.run(
                "gang add", name=self.new("gangs"), district=self.old("districts"), members=members, scheme=scheme
            )

    async def run_a_gang(self):
        chance, card = self.chance, await self.run("gang show", gang=self.old("gangs"))
        match chance.randrange(8):
            case 0:
                await self.fill(await self.press("Edit", card), name=self.new("gangs"), notes=self.dress("Spies", 1500))
            case 1:
                await self.fill(await self.press("Edit", card), members=self.several("suspects", 4))
            case 2 | 3:
                await self.fill(await self.press("Edit", card), progress=str(chance.randint(7, 12)))
            case 4 | 5 if (form := await self.press("Turf", card)).form:
                free = [it["value"] for it in form.form.modal["components"][0]["component"].get("options", ())]
                await self.fill(form, **{"turf": chance.sample(free, min(2, len(free)))} if free else {})
            case _:
                label = chance.choice(["Pause", "Resume", "Resume", "Reveal", "Remove"])
                await self.press("Confirm", await self.press(label, card))

    async def add_to_the_cast(self):
        kind = self.chance.choice(["people", "people", "places"])
        form = await self.click(f"cast_form:{self.key}:{kind}:")
        more = {"trade": self.dress("cook"), "place": self.dress("Den")} if kind == "people" else {}
        await self.fill(form, name=self.new(kind), district=self.chance.choice(["", self.among("districts")]), **more)

    async def name_things(self):
        await self.fill(await self.follow("Settings", "Cast", "Rename"), name=self.dress("Crier"))
        form = await self.press("Detectives", await self.press("Open", await self.run("agency list")))
        await self.fill(form, detectives="\n".join(map(self.dress, ("Vimes", "Angua")[: self.chance.randrange(3)])))

    async def merge_a_sheet(self):
        rows = [("Gang", "Turf", "Members")]
        rows += [(self.new("gangs"), self.old("districts"), self.several("suspects", 3)) for _ in range(2)]
        await self.run("campaign import", file=("Gangs.tsv", "\n".join(map("\t".join, rows)).encode()))

    async def file(self):
        chance = self.chance
        draft = await self.run(
            "crime report",
            title=self.dress(f"Job {self.saved['cases_filed']}", 100),
            district=self.old("districts"),
            suspects=", ".join(dict.fromkeys(self.among("suspects") for _ in range(2))),
            visibility=chance.choice(["rumours", "rumours", "public", "secret"]),
            characters=chance.choice(["hunted", "hunting"]),
            other=chance.choice([-8, -3, 2]),
            length=12,
        )
        await self.press("File", draft)

    async def turn_a_case(self):
        chance, case = self.chance, self.a_case()
        command, options = chance.choice(
            [
                ("close", {"ending": "solved"}),
                ("close", {"ending": "cold"}),
                ("reopen", {}),
                ("refer", {"agency": self.dress("Feds")}),
                ("adjust", {"lose": chance.choice(["gather", "investigate"])}),
                ("edit", {"visibility": chance.choice(["secret", "rumours"])}),
                ("edit", {"suspects": self.among("suspects")}),
                ("edit", {"witness": self.old("people")}),
                ("delete", {}),
            ]
        )
        await self.run(f"case {command}", case=case, **options)

    async def judge(self):
        taken = [it["name"] for it in self.saved["suspects"] if it["standing"] != "free"]
        if taken and self.chance.random() < 0.6:
            sheet = await self.run("suspect show", suspect=self.chance.choice(taken))
            await self.press(self.chance.choice(["Convict", "Release", "Escape"]), sheet)
            await self.press("Arrest", sheet) if sheet.control("Arrest") else None
        else:
            await self.use_any(await self.run("case close", case=self.a_case(), ending="arrested"))

    async def patrol(self):
        chance, faces = self.chance, lambda sides: " ".join(map(str, self.chance.choices(sides, k=4)))
        dice = {"pool": faces([6, 6, 4]), "crimes": faces(range(1, 7)), "spots": faces([1, 1, 6])}
        squad = chance.choice([None, self.several("squad", 3)])
        await self.run("patrol start", district=self.among("districts"), pace="cautious", squad=squad, **dice)
        step = await self.run("patrol status")
        for _ in range(chance.choice([1, 4, 4])):
            step = await self.press(chance.choice(["Handled", "Handled", "Escaped"]), step)

    async def move(self):
        player = self.chance.choice(self.players)
        if (form := await self.click(f"act:{self.key}::", player)).form:
            fields = {it["component"]["custom_id"]: it["component"] for it in form.form.modal["components"]}
            answers = {"move": self.chance.choice(fields["move"]["options"][:4])["value"]}
            answers |= {"character": self.new("squad"), "check": str(self.chance.choice([3, 12, 18, 27]))}
            await self.fill(form, player, **{name: it for name, it in answers.items() if name in fields})
            if self.chance.random() < 0.7:
                await self.follow("Allow")

    async def advance(self):
        digest = await self.run("week advance", weeks=self.chance.choice([1, 1, 2, 4]))
        await self.fill(await self.press("Tell the players", digest), text=self.dress("Psst", 500))

    async def work_the_desk(self):
        for _ in range(2):
            controls = (await self.run("status")).controls
            if offers := [it for it in controls if it[1]["custom_id"].startswith(("offer", "take", "verdict"))]:
                await self.press("File", self.note(await self.server.use(self.chance.choice(offers))))

    async def rename_or_remove(self):
        match self.chance.randrange(5):
            case 0:
                await self.run("district edit", district=self.among("districts"), name=self.new("districts"))
            case 1:
                await self.run("district remove", district=self.among("districts"))
                await self.run("district add", **DOCKS | {"name": self.new("districts")})
            case _:  # a name that is taken merges the two
                await self.run("suspect edit", suspect=self.among("suspects"), name=self.new("suspects"))

    async def go_back_to_an_export(self):
        await self.run("campaign import", file=("c.json", json.dumps(self.chance.choice(self.exports[-8:])).encode()))

    async def undo(self):
        await self.run("undo")

    async def restart(self):
        await self.server.restart(seconds=self.chance.choice([0, 7 * 86400]))
        await self.server.wait(seconds=60)

    async def hold_or_free_the_posts(self):
        self.is_held = not self.is_held
        await self.server.permit(self.server.channel, self.server.guild.me, send_messages=not self.is_held)

    async def forget(self):
        await self.run("forget", by=self.chance.choice(self.players))

    async def use_any(self, screen):
        if pickers := [node for _, node in screen.controls if node["type"] == 3]:
            await self.use(pickers[0])

    async def use(self, node):
        values = [self.chance.choice(node["options"])["value"]] if "options" in node else []
        if (screen := await self.click(node["custom_id"], values=values)).form and "'type': 19" not in str(
            screen.form.modal
        ):
            self.forms.append(screen)
        await self.press("Confirm", screen)

    async def press_old_buttons(self):
        for _ in range(3):
            await self.use(self.chance.choice(self.controls[self.chance.choice(sorted(self.controls))]))
        if self.forms:
            await self.fill(self.forms.pop(0))

    async def look_around(self):
        player = self.server.player
        self.note(self.server.screen(self.server.posts().messages[-3:]))
        await self.run("gang show", by=player, gang=self.old("gangs"))
        await self.run("district show", by=player, district=self.among("districts"))
        await self.run("suspect show", by=self.chance.choice([player, None]), suspect=self.among("suspects"))
        for case in self.saved["cases"][-1:]:
            await self.run("case show", by=self.chance.choice([player, None]), case=case["title"])

    @property
    def key(self):
        return self.server.sql("SELECT key FROM campaigns WHERE id = 1")[0][0]

    def actions(self, count):
        often = [self.advance] * 2 + [self.patrol, self.move, self.run_a_gang, self.press_old_buttons, self.undo]
        often += [self.file, self.turn_a_case, self.judge, self.work_the_desk, self.rename_or_remove]
        seldom = [self.add_a_gang, self.add_to_the_cast, self.name_things, self.merge_a_sheet, self.look_around]
        seldom += [self.go_back_to_an_export, self.restart, self.hold_or_free_the_posts, self.forget]
        deck = often * 2 + seldom
        return [it for _ in range(0, count, len(deck)) for it in self.chance.sample(deck, len(deck))][:count]
