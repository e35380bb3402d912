"""Events as they are acted out: what moves, what is drawn and heard, and where the camera goes."""

from itertools import pairwise
from math import dist
from types import SimpleNamespace
from typing import get_args

import pygame
import pytest

from skirmish.draw.camera import Camera
from skirmish.draw.pen import Pen, circle
from skirmish.engine import events as told
from skirmish.engine.looks import Look
from skirmish.engine.scene import Cone, Fog, Scene, Token
from skirmish.files.settings import Settings
from skirmish.geometry.plan import Door, Plan
from skirmish.geometry.plane import BASE, nearest_on, turn_between
from skirmish.play.viewpoint import Viewpoint
from skirmish.ui.board.director import HANDS_OFF, Director
from skirmish.ui.board.drama.cues import Banner, Callout, Effect, Kind, Pop, Sound
from skirmish.ui.board.drama.effects import draw_effect
from skirmish.ui.board.drama.motions import Walk, driven
from skirmish.ui.board.drama.words import place_for
from skirmish.ui.board.playback import Playback
from tests.games import bots, shipped

SPY = Token("spy", (5, 5), 0, "Spy", "user", "ours", look=Look(held="pistol"))
GUARD = Token("guard", (12, 5), 90, "Guard", "shield", "theirs", look=Look())
BOTH = Scene((SPY, GUARD))
DOOR = Door("door", "door", ((10, 9), (10, 11)))
FRAME = 1 / 60


def playing(first, *steps):
    """Each step is its events, and then the scene that it leaves."""
    scenes = [first, *(step[-1] for step in steps)]
    stage = SimpleNamespace(board=SimpleNamespace(plan=Plan((90, 60), doors=(DOOR,))), sides=("us", "them"))
    viewpoint = SimpleNamespace(
        scenario=SimpleNamespace(stages=[stage]),
        side=None,
        start=0,
        steps=len(steps),
        stage_after=lambda _: 0,
        scene_after=scenes.__getitem__,
        present_scene=lambda: scenes[-1],
        events_so_far=list,
        events_in=lambda step: list(steps[step][:-1]),
    )
    playback = Playback(viewpoint)
    playback.scene()
    return playback


def watched(playback, seconds=3.0):
    """The scene of every frame, and every cue."""
    scenes, cues = [], []
    for _ in range(round(seconds / FRAME)):
        playback.advance(FRAME)
        scenes.append(playback.scene())
        cues += playback.take_begun()
    return scenes, cues


def track(scenes, who):
    return [token for scene in scenes for token in scene.tokens if token.id == who]


def of_kind(cues, kind):
    return [cue for cue in cues if isinstance(cue, Effect) and cue.kind == kind]


def walk(token, end, scene=BOTH, text="He moves"):
    after = scene._replace(
        tokens=tuple(each._replace(at=end) if each.id == token.id else each for each in scene.tokens)
    )
    return told.Moved(figure=token.id, path=(token.at, end), text=text), after


def shot(hit):
    return told.Fired(figure="spy", target="guard", start=SPY.at, end=GUARD.at, hit=hit)


def directed(playback, **settings):
    camera = Camera((90, 60), pygame.Rect(0, 0, 640, 360))
    camera.resize(camera.viewport, 0, pygame.Rect(120, 40, 400, 260))
    camera.zoom = 20
    camera.look_at((10, 6))
    app = SimpleNamespace(settings=Settings(**settings), play_sound=lambda _: None, ui=SimpleNamespace(covered=[]))
    director = Director(app, camera)

    def run(seconds):
        corners = []
        for _ in range(round(seconds / FRAME)):
            playback.advance(FRAME)
            director.update(FRAME, playback)
            corners.append(camera.board_rect.topleft)
        return corners

    return camera, run


def test_a_figure_eases_into_his_walk_strides_and_turns_by_degrees():
    spy = track(watched(playing(BOTH, walk(SPY, (5, 15))))[0], "spy")
    paces = [dist(a.at, b.at) for a, b in pairwise(spy)]
    assert paces[0] < max(paces) / 4 and spy[-1].at == (5, 15)
    assert {token.stride for token in spy} == {-1, 0, 1} and 180 in {token.facing for token in spy}
    assert max(abs(turn_between(a.facing, b.facing)) for a, b in pairwise(spy)) < 15


@pytest.mark.parametrize(("cone", "text"), [(None, ""), (Cone(5, 90, "watch"), "He walks his patrol")])
def test_scripted_guards_move_together(cone, text):
    guards = [GUARD._replace(id=f"n{n}", at=(1, n), cone=cone) for n in range(12)]
    first, steps = Scene(tuple(guards)), []
    for guard in guards:
        steps.append(walk(guard, (9, guard.at[1]), steps[-1][1] if steps else first, text))
    playback = playing(first, *steps)
    playback.advance(0.4)
    assert sum(1 < token.at[0] < 9 for token in playback.scene().tokens) > 8
    playback.advance(0.9)
    assert not playback.busy and all(token.at[0] == 9 for token in playback.scene().tokens)
    playback.go_to(0)
    assert playback.scene() == first


def test_a_shot_waits_for_its_target_to_finish_walking():
    far = GUARD._replace(at=(20, 5))
    playback = playing(Scene((SPY, far)), walk(far, GUARD.at, text=""), (shot(hit=False), BOTH))
    while not of_kind(playback.take_begun(), "tracer"):
        playback.advance(FRAME)
    assert track([playback.scene()], "guard")[0].at == GUARD.at


def test_a_door_swings_open_before_a_walker_and_shut_behind_him():
    spy = SPY._replace(at=(4, 10))
    shut = Scene((spy,), shut=1)
    scenes, cues = watched(playing(shut, walk(spy, (18, 10), shut)))
    passing = min(scenes, key=lambda scene: dist(scene.tokens[0].at, DOOR.at))
    assert not passing.shut and len({scene.ajar for scene in scenes}) > 10 and scenes[-1].shut and not scenes[-1].ajar
    assert [cue.noise for cue in cues if isinstance(cue, Sound)] == ["steps", "open", "shut"]


def test_in_fog_the_ground_is_lit_ahead_of_our_walker_and_not_of_theirs():
    fogged = BOTH._replace(fog=Fog("us", (SPY.at,)))
    for walker, eyes in ((SPY, (SPY.at, (9, 15))), (GUARD, (SPY.at,))):
        assert watched(playing(fogged, walk(walker, (9, 15), fogged)), 0.1)[0][-1].fog.eyes == eyes


def test_a_run_of_rolls_quickens():
    playback = playing(BOTH, *[(told.Rolled(text="A check", faces=(3, 9), dice=(10, 10), side="us"), BOTH)] * 12)
    playback.advance(0.4)
    assert len(playback.log) == 1
    playback.advance(2.2)
    assert not playback.busy


def test_a_roll_that_may_be_taken_again_is_seen_before_the_question_and_only_once():
    roll = told.Rolled(figure="spy", text="He fails", faces=(9, 9), dice=(10, 10), side="us")
    playback = playing(BOTH, (roll, shot(hit=False), BOTH))
    playback.viewpoint.steps, playback.viewpoint.events_so_far = 0, lambda: [roll]
    assert watched(playback, 1)[1].count(Sound("dice")) == 1
    playback.viewpoint.steps, playback.viewpoint.events_so_far = 1, list
    assert Sound("dice") not in watched(playback, 1)[1] and playback.log == [roll]


def test_a_hit_ends_on_its_target_and_a_miss_goes_by():
    (hit,), (miss,) = (of_kind(watched(playing(BOTH, (shot(hit), BOTH)))[1], "tracer") for hit in (True, False))
    assert hit.points[-1] == GUARD.at and nearest_on(miss.points, GUARD.at)[0] > BASE


@pytest.mark.parametrize(("held", "noise"), [("silenced", "silenced"), ("pistol", "shot"), ("smg", "volley")])
def test_a_gun_sounds_as_it_looks(held, noise):
    loud = Scene((SPY._replace(look=Look(held=held)), GUARD), alarm=True)
    assert Sound(noise) in watched(playing(loud, (shot(hit=True), loud)))[1]


def test_what_a_mind_throws_is_no_bullet():
    _, cues = watched(playing(BOTH, (told.Thought(figure="spy", text="He strikes"), BOTH), (shot(hit=True), BOTH)))
    assert of_kind(cues, "mind") and of_kind(cues, "bolt") and not of_kind(cues, "tracer")


def test_nobody_falls_and_no_light_goes_red_before_its_event():
    after = Scene((SPY, GUARD._replace(shape="body")), alarm=True)
    hurt, alarm = told.Hurt(figure="guard", at=GUARD.at, text="Hit"), told.Alerted(at=SPY.at, cause="", text="Alarm")
    fell = told.Fell(figure="guard", at=GUARD.at, status="dead", side="them", text="Down")
    playback = playing(BOTH, (shot(hit=True), hurt, alarm, fell, after))
    for _ in range(240):
        playback.advance(FRAME)
        scene = playback.scene()
        assert scene.alarm == (alarm in playback.log)
        assert track([scene], "guard")[0].shape == "figure" or fell in playback.log
    assert scene == after


def test_a_doubt_pops_only_over_a_guard_who_was_seen_to_have_it():
    doubting, line = Scene((SPY, GUARD._replace(mood="suspicious"))), told.Noted(text="A noise")
    assert [cue.sign for cue in watched(playing(BOTH, (line, doubting)))[1] if isinstance(cue, Pop)] == ["?"]
    assert not watched(playing(Scene((SPY,)), (line, doubting)))[1]


@pytest.mark.parametrize(("result", "tone", "noise"), [("us", "ours", "won"), ("them", "theirs", "lost")])
def test_the_end_has_its_beat(result, tone, noise):
    playback = playing(BOTH, (told.Ended(result=result, grade="", text="Over"), BOTH))
    _, cues = watched(playback, 1)
    assert playback.busy and Sound(noise) in cues and [cue.tone for cue in cues if isinstance(cue, Banner)] == [tone]


def test_a_skip_is_silent_and_stops_at_the_next_turn():
    steps = [(shot(hit=False), BOTH)] * 9
    playback = playing(BOTH, *steps, (told.TurnBegan(turn=2, text="Turn 2"), BOTH), *steps)
    playback.advance(FRAME)
    playback.skip()
    playback.advance(FRAME)
    assert playback.steps == 11 and not any(isinstance(cue, Sound) for cue in playback.take_begun())


def test_a_click_skips_to_the_next_question_and_a_double_click_gives_no_order(table, monkeypatch):
    monkeypatch.setattr("skirmish.ui.screens.table.THINKING", 60)  # Or a frame would get less far on a busy machine.
    window = table(name="room-service")
    screen = window.screen
    while not screen.playback.beat:
        window.key(pygame.K_RETURN)
    window.click_pixel((640, 300))
    for _ in range(200):
        if screen.ordering or window.app.dialog:
            break
        window.frames(1, 0.001)
    asked = screen.ordering
    window.click_pixel((640, 300))
    window.key(pygame.K_RETURN)
    assert asked and screen.ordering is asked


@pytest.mark.parametrize("end", [(5, 9), (12, 5), (1, 5), (5, 1), (8, 8)])
def test_dice_keep_off_the_line_of_fire(end):
    pen = Pen(pygame.Surface((900, 600)), Camera((15, 10), pygame.Rect(0, 0, 900, 600)), 1)
    roll = told.Rolled(faces=(3, 4), dice=(6, 6))
    place = place_for(pen, Callout("spy", SPY.at, "He hits", roll=roll, act=(SPY.at, end)), Scene((SPY,)), [])
    assert not place.inflate(40, 40).clipline(*pen.camera.pixels((SPY.at, end)))
    assert place.inflate(400, 400).collidepoint(pen.camera.pixel(SPY.at))


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_effect_is_seen_and_reduced_motion_leaves_out_the_flashes(kind):
    points = {"frag": circle((5, 5), 4), "gas": circle((5, 5), 4), "stun": circle((5, 5), 4)}.get(kind, ((8, 5),))
    brightest = []
    for reduced in (False, True):
        pen = Pen(pygame.Surface((200, 200), depth=32), Camera((10, 10), pygame.Rect(0, 0, 200, 200)), 1)
        for share in (0.999, 0.5, 0, 0.1):
            draw_effect(pen, Effect(kind, ((5, 5), *points), 1, "gem"), share, reduced=reduced)
        brightest.append(pygame.surfarray.array3d(pen.surface).sum(axis=2).max())
    assert brightest[0] > 30
    assert (brightest[1] < brightest[0]) == (kind in ("flash", "sweep", "frag", "stun"))


def test_a_car_pulls_away_as_it_faced_and_never_snaps_round():
    car = Token("car", (0, 0), 270, "Car", "car", "ours", "car")
    drive = Walk(car, driven(((10, 0), (8.5, 1), (2, 1), (0, 0)), 90, 270), 1)
    facings = [drive.pose(n / 100).facing for n in range(101)]
    assert abs(turn_between(facings[0], 90)) < 20 and abs(turn_between(facings[-1], 270)) < 20
    assert max(abs(turn_between(a, b)) for a, b in pairwise(facings)) < 30


def test_a_car_that_loses_ground_still_faces_forward():
    car = Token("car", (0, 0), 90, "Car", "car", "ours", "car")
    assert Walk(car, driven(((10, 0), (0, 0)), 90, 90), 1).pose(0.5).facing == 90


def test_the_camera_glides_until_the_action_is_clear_of_the_panels():
    camera, run = directed(playing(BOTH, walk(SPY, (40, 30))))
    assert len(set(run(2))) > 20 and camera.clear.inflate(-60, -60).collidepoint(camera.pixel((40, 30)))


@pytest.mark.parametrize(("side", "followed"), [("", False), ("us", True)])
def test_the_camera_goes_to_a_roll_only_if_something_is_at_stake(side, followed):
    far = Scene((SPY._replace(at=(60, 40)),))
    _, run = directed(playing(far, (told.Rolled(figure="spy", text="A roll", faces=(1,), dice=(6,), side=side), far)))
    assert (len(set(run(1))) > 1) == followed


def test_with_reduced_motion_the_camera_cuts_and_nothing_shakes():
    for reduced in (False, True):
        _, run = directed(playing(BOTH, (told.Breached(at=SPY.at, text="Down"), BOTH)), reduced_motion=reduced)
        assert (len(set(run(1))) == 1) == reduced


def test_the_camera_stays_where_a_player_has_just_put_it():
    playback = playing(BOTH, walk(SPY, (40, 30)))
    camera, run = directed(playback)
    camera.pan(5, 0)
    assert len(set(run(HANDS_OFF + 0.1))) == 1
    playback.go_to(0)
    assert len(set(run(1))) > 1


def test_an_alarm_that_was_raised_unseen_has_no_place():
    fogged = Scene((SPY,), fog=Fog("us", (SPY.at,)))
    step = (told.Alerted(figure="guard", at=(70, 50), cause="", text="Alarm"), fogged._replace(alarm=True))
    assert [cue.points for cue in of_kind(watched(playing(fogged, step))[1], "sweep")] == [()]
    camera, run = directed(playing(fogged, step))
    run(2)
    assert camera.centre == (10, 6)


def test_the_camera_does_not_follow_a_grenade_out_of_sight():
    fogged = Scene((SPY._replace(at=(10, 6)),), fog=Fog("us", ((10, 6),)))
    burst = told.Burst(figure="spy", kind="gas", path=((10, 6), (40, 30)), area=circle((40, 30), 3))
    _, run = directed(playing(fogged, (burst, fogged)))
    assert len(set(run(2))) == 1


def test_in_fog_nothing_is_shown_of_a_figure_whom_no_view_or_event_has():
    match = bots(shipped("pier-four"), 1)
    match.play(4)
    viewpoint = Viewpoint(match.scenario, match.game, next(iter(match.scenario.sides)))
    playback, shown = Playback(viewpoint), set()
    while playback.busy:
        playback.advance(0.1)
        shown |= {token.id for token in playback.scene().tokens}
        shown |= {cue.figure for cue in playback.take_begun() if isinstance(cue, Pop | Callout)}
    steps = range(viewpoint.steps)
    known = {event.figure for step in steps for event in viewpoint.events_in(step)}
    known |= {who for step in steps for who in viewpoint.view_after(step + 1).pieces}
    hidden = set(match.game.world.pieces) - known
    assert hidden and not hidden & shown
