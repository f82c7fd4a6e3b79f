async def test_a_roll_with_its_bonus_is_one_cover_up_check(server):
    assert "check of 22" in await server.run("crime report", title="Arson", cover_up="18 +4", lucky_dice="[5, 5]")
    await server.press("File")
    assert (await server.case())["dc"] == 24


async def test_point_buy_names_its_system(server):
    few = await server.run("pointbuy", dice="4d6")
    assert "18 points for Palladium" in few
    assert "too few dice" in few
    assert "too few dice" not in await server.run("pointbuy", system="palladium")
    assert "80 points for a d20 game" in await server.run("pointbuy")


async def test_zones_are_suggested_for_an_abbreviation(server):
    assert "Asia/Kolkata" in str(await server.suggest("week schedule", "zone", "IST"))
    assert "Which is yours" in await server.run("week schedule", zone="IST")
