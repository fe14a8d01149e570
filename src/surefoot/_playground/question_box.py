"""The box that asks what to do with unsaved tuning, by keyboard or mouse."""

import pygame

from surefoot._playground.layout import UiScale
from surefoot._playground.session import Answer, Question, Session
from surefoot._playground.view import colours
from surefoot._playground.view.text import fitted_words, plate, words

_CAPTIONS = {Answer.SAVE: "Save (S)", Answer.DISCARD: "Discard (D)", Answer.BACK: "Go back (Esc)"}
_KEYS = {pygame.K_s: Answer.SAVE, pygame.K_d: Answer.DISCARD, pygame.K_ESCAPE: Answer.BACK}
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_TAB: 1}
_CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER)
_MOST_LISTED = 4


class QuestionBox:
    def __init__(self, session: Session, question: Question) -> None:
        self._session, self.question = session, question
        self._chosen = Answer.SAVE
        self.buttons: dict[Answer, pygame.Rect] = {}

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if event.key in _STEPS:
                answers = list(Answer)
                index = answers.index(self._chosen) + _STEPS[event.key]
                self._chosen = answers[index % len(answers)]
            elif event.key in _KEYS or event.key in _CONFIRM:
                self._session.answer(_KEYS.get(event.key, self._chosen))
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for answer, rect in self.buttons.items():
                if rect.collidepoint(event.pos):
                    self._chosen = answer
                    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                        self._session.answer(answer)

    def draw(self, surface: pygame.Surface, px: UiScale) -> None:
        margin, gap, width = px(24), px(10), px(500)
        title = words(f"Save your tuning before you {self.question.action}?", px(18), colours.GOLD)
        error = self.question.error
        tint = colours.lighter(colours.RED) if error else colours.CREAM
        body = fitted_words(error or self._what_is_unsaved(), px(14), tint, (width, px(280)))
        button = pygame.Rect(0, 0, (width - 2 * gap) // 3, px(36))
        height = title.height + gap + body.height + 2 * gap + button.height
        inside = pygame.Rect(0, 0, width, height).move_to(center=surface.get_rect().center)

        surface.fill((110, 110, 130), special_flags=pygame.BLEND_RGB_MULT)
        plate(surface, inside.inflate(2 * margin, 2 * margin), colours.NIGHT, px(10), 255)
        surface.blit(title, inside)
        surface.blit(body, inside.move(0, title.height + gap))
        for index, answer in enumerate(Answer):
            rect = button.move_to(left=inside.x + index * (button.w + gap), bottom=inside.bottom)
            self.buttons[answer], is_chosen = rect, answer is self._chosen
            plate(surface, rect, colours.GOLD if is_chosen else colours.DUSK, px(6), 255)
            text = words(_CAPTIONS[answer], px(15), colours.INK if is_chosen else colours.CREAM)
            surface.blit(text, text.get_rect(center=rect.center))

    def _what_is_unsaved(self) -> str:
        paragraphs = []
        for level in self.question.levels:
            changes = level.unsaved_settings
            more = len(changes) - _MOST_LISTED
            listed = ", ".join(changes[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
            paragraphs.append(f"For {level.feel_path.name}: {listed}")
        return "\n".join(paragraphs)
