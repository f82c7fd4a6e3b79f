import discord


def as_text(snowflake: int) -> discord.Object:
    """Discord's spec wants an id as a string, and discord.py sends whatever it is given."""
    thing = discord.Object(snowflake)
    thing.id = str(snowflake)  # type: ignore[assignment]
    return thing
