from tests.support.server import BURGLARY, DOCKS


def drafts(server):
    return server.sql("SELECT key FROM pending WHERE kind = 'report'")


async def test_cancel_drops_that_draft_and_is_no_step_of_undo(server):
    await server.run("district add", **DOCKS)
    kept, dropped = [await server.run("crime report", title=title) for title in ("Arson", "Fraud")]
    cancel = dropped.control("Cancel")[1]["custom_id"]
    for _ in range(2):
        assert "Cancelled" in await server.forge(cancel)
        assert len(drafts(server)) == 1
    assert "Docks" in await server.run("undo")
    cancel = kept.control("Cancel")[1]["custom_id"]
    await server.press("File", on=kept)
    assert "already filed" in await server.forge(cancel)


async def test_a_lead_is_still_offered_after_its_draft_is_cancelled(server):
    await server.run("district add", **DOCKS)
    await server.run("patrol start", **BURGLARY)
    await server.press("Escaped", on=server.posts())
    take = next(it for it in (await server.run("status")).controls if it[1]["custom_id"].startswith("offer:"))
    await server.press("Cancel", on=await server.use(take))
    assert drafts(server) == []
    again = next(it for it in (await server.run("status")).controls if it[1]["custom_id"] == take[1]["custom_id"])
    await server.press("File", on=await server.use(again))
    assert (await server.case())["title"].endswith("in Docks")
