from bot.news.public import Prompt
from bot.text import words
from cogs.routes.weeks import AnswerPrompt
from cogs.views.card import Button, Card, Emphasis
from cogs.views.text import when


def prompt_buttons(view: Prompt) -> list[Button]:
    advance = Button("Advance", AnswerPrompt(view.due_at, view.weeks), Emphasis.MAIN)
    just_one = [Button("One week only", AnswerPrompt(view.due_at, 1))] if view.weeks > 1 else []
    return [advance, *just_one, Button("Skip", AnswerPrompt(view.due_at, 0))]


def prompt(view: Prompt) -> Card:
    weeks = words.counted(view.weeks, "week")
    why = (
        "Updates were missed while I was away" if view.after_outage else f"The update fell due {when(view.due_at, 'R')}"
    )
    return Card("Does time pass?", [f"{why}. A GM can advance **{weeks}**, or skip."], prompt_buttons(view))
