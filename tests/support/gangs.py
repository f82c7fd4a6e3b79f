"""A city with a gang, and the steps of a fight with it."""

from tests.support.server import DOCKS, PLAIN

EELS = {"name": "Red Eels", "district": "Docks", "members": "Mother Pike, Sprat"}
# One covert crime of value 2, spotted, and three quiet moments.
JOB = {"district": "Docks", "pace": "cautious", "pool": "6 1 1 1", "crimes": "4", "spots": "1 6 6 6"}
LONG = PLAIN | {"length": 30}


async def city(server, disorder=20, **gang):
    await server.run("district add", **DOCKS | {"disorder": disorder})
    await server.run("district add", **DOCKS | {"name": "Hill", "disorder": 1})
    return await server.run("gang add", **EELS | gang)


async def gang(server, name="Red Eels"):
    return next(it for it in (await server.export())["gangs"] if it["name"] == name)


async def card(server, name="Red Eels", by=None):
    return await server.run("gang show", by=by, gang=name)


async def edit(server, called="Red Eels", form=None, **answers):
    """Change some fields of a gang's form, and send the others as they were shown."""
    if form is None:  # a form's screen has no messages, and so is false
        form = await server.press("Edit", on=await card(server, called))
    fields = [it["component"] for it in form.form.modal["components"]]
    shown = {it["custom_id"]: it.get("value") or "" for it in fields}
    shown |= {it["custom_id"]: [o["value"] for o in it["options"] if o["default"]] for it in fields if "options" in it}
    return await server.fill(form, **shown | answers)


async def job(server, outcome="Handled", **options):
    await server.run("patrol start", **JOB | options)
    return await server.press(outcome, on=server.posts())


async def arrest(server, suspect, title=None, **options):
    await server.file(title or f"Against {suspect}", suspects=suspect, **PLAIN | options)
    return await server.run("case close", case=title or f"Against {suspect}", ending="arrested")
