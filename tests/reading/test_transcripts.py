"""Invented transcripts, and random games in random templates, are never misread."""

import random
from contextlib import suppress

import pytest

from mm_constraints import InputError, Reply, Rules, parse_history
from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.hint import hint_of
from mm_constraints.reading.moves import read_reply

WORDS = "crane slate moist pound vivid plumb guess score round enter grade other black".split()  # noqa: SIM905
GAMES = [
    Rules.of(),
    Rules.of(preset="bulls-cows"),
    Rules.of(pegs=3, symbols="123456789", repeats=False),
    Rules.of(pegs=5, symbols="ABCDEF"),
    Rules.of(symbols="RGBYOW"),
    Rules.of(symbols="red,green,blue,white,black,pink"),
    Rules.of(words=WORDS),
    Rules.of(words=WORDS, feedback="tiles"),
    Rules.of(words=WORDS, feedback="shared"),
]
OPENINGS = ["", "", "Welcome to the game!\n", "게임을 시작합니다.\n", "You have 10 tries.\n\n"]
PROMPTS = [
    "{code}", "{n}. {code}", "> {code}", "Guess {n}: {code}", "Enter your guess: {code}",
    "Round {n}\nYour move? {code}", "숫자를 입력해주세요 : {code}", "Próba nr {n} - {code}",
    "12:0{n}:33 INFO try={code}", "Attempt {n}/10: {code}", "Is it {code}?", "第{n}回 {code}",
    "Turn {n}:\n{code}", "Next guess ({left} possibilities): {code}",
]  # fmt: skip
BRIDGES = [
    " ", " -> ", " | ", "\n", "\nGrade: ", "\n  => ", "\nWynik: ", "\nThinking...\nResult: ",
    "\nYou played {code}: ", "\n\nWhat did it say?\n",
]  # fmt: skip
ENDINGS = [
    "", "", "\n", " ({left} left)", "\nPozostało {left} kodów", "\n----------------",
    "\nYou picked: {reply}", "\nTook 0.{left} s", "\nLives: {lives}",
]  # fmt: skip
COUNTS = [
    "{b} {w}", "({b}, {w})", "{b}A{w}B", "{b} black, {w} white", "Cows: {w} Bulls: {b}",
    "Bulls = {b}\nCows = {w}", "{w}볼 {b}스트라이크", "{b}ヒット{w}ブロー",
    "{b} negras y {w} blancas", "{b} bien placés, {w} mal placés",
    "Weiß: {w}, Schwarz: {b}", "{b} neri {w} bianchi",
]  # fmt: skip
MARKS = ["BW", "+-", "●○"]
TILES = ["GY-", "gyb", "210", "🟩🟨⬛", ("green ", "yellow ", "gray ")]


def reply_writer(rng, rules):
    if rules.feedback == "shared":
        return str
    if rules.feedback == "tiles":
        marks = dict(zip("GY-", rng.choice(TILES), strict=True))
        return lambda reply: "".join(map(marks.get, reply.tiles))
    if rng.random() < 0.25:
        black, white = rng.choice(MARKS)
        return lambda reply: black * reply.black + white * reply.white
    form = rng.choice(COUNTS)
    return lambda reply: form.format(b=reply.black, w=reply.white)


def random_transcript(rng):
    """Return a text, the flags to read it with, and its hints. Some replies are lies."""
    rules = rng.choice(GAMES)
    template = rng.choice(PROMPTS) + rng.choice(BRIDGES) + "{reply}" + rng.choice(ENDINGS) + "\n"
    write, joint = reply_writer(rng, rules), rng.choice(["", "", " ", ","])
    secret, *guesses = rng.sample(list(rules.secrets()), rng.randint(2, 7))
    text, hints = rng.choice(OPENINGS), []
    for n, guess in enumerate(guesses, 1):
        reply = rules.score(secret, guess) if rng.random() < 0.8 else rng.choice(rules.replies[:-1])
        if n == 1 and rules.feedback == "black-white":
            reply = Reply(1, 1)  # This shows the notation.
        code = guess if " " in guess or rules.words else joint.join(guess)
        left = rng.randint(1, 400)
        text += template.format(n=n, code=code, reply=write(reply), left=left, lives=10 - n)
        hints.append(hint_of(guess, reply))
    return text, {"feedback": rules.feedback} if rules.words else {}, hints


@pytest.mark.parametrize("seed", range(4))
def test_a_game_is_read_back_or_refused(seed, rounds=30):
    rng, refused = random.Random(seed), 0
    for _ in range(rounds):
        text, flags, hints = random_transcript(rng)
        try:
            history = parse_history(text, **flags)
        except InputError:
            refused += 1
            continue
        # A last reply of no marks on a line of its own leaves no trace in the text.
        is_open = any(one.kind is Assumed.UNANSWERED_GUESS for one in history.assumptions)
        assert list(history.hints) == (hints[:-1] if is_open else hints), text
        assert not is_open or (hints[-1].black, hints[-1].white) == (0, 0), text
    assert refused <= rounds // 4


GAME = "1234 1 1; 5566 0 0; 2143 0 2"
TILED = "crane -YG--; moist G---Y"
READ = [
    ("1234\nGrade: 1 bull and 1 cow.\n5566\nGrade: None.\n2143\nGrade: 2 cows.", GAME),
    ("수: 1234\n1볼 1스트라이크\n수: 5566\n낫싱\n수: 2143\n2볼", GAME),
    ("请猜1234\n结果1A1B\n请猜5566\n结果0A0B\n请猜2143\n结果0A2B", GAME),
    ("Is it 1234? (cows, bulls) 1 1\nIs it 5566? (cows, bulls) 0 0\nIs it 2143? (cows, bulls) 2 0",
     GAME),
    ("I say 1234. How many bulls? 1\nHow many cows? 1\nI say 5566. How many bulls? 0\n"
     "How many cows? 0\nI say 2143. How many bulls? 0\nHow many cows? 2\nI say 3312.", GAME),
    ("Clue 1: 1234 -> 1A1B Clue 2: 5566 -> 0A0B Clue 3: 2143 -> 0A2B", GAME),
    ("> 1234\n1A1B\n> 1111\nInvalid guess\n> 5566\n0A0B\n> 2143\n0A2B", GAME),
    ("1234 1 1\n\n1234 1 1\n5566 0 0\n\n1234 1 1\n5566 0 0\n2143 0 2", GAME),
    ("#1 1234 1 1\n#2 5566 0 0\n#1111 4 0\n2143 0 2", GAME),
    ("Intento;Blancas;Negras\n1234;1;1\n5566;0;0\n2143;2;0", GAME),
    ("pattern: {white}+{black} @ {guess}\n1+1 @ 1234\n0+0 @ 5566\n2+0 @ 2143", GAME),
    ("> 1234\n2 cows\n> 4321\nCongratulations!\nA total of 2 tries.", "1234 0 2; 4321 4 0"),
    ("> 1a34\n1 bull\n> b354\n2 cows", "1a34 1 0; b354 0 2"),
    ('[{"guess": "1234", "marks": ["black", "white", null, null]}]', "1234 1 1"),
    ("CRANE ⬛🟨🟩⬛⬛\nMOIST 🟩⬜⬜⬜🟨", TILED),
    ("crane\nbygbb\nmoist\ngbbby", TILED),
    ("I tried CRANE and got ⬛🟨🟩⬛⬛\nThen MOIST gave 🟩⬛⬛⬛🟨", TILED),
    ("ada: 1234 1 1\nbob: 5566 0 0\neve: 2143 0 2", GAME),
    ("white red red BW\nblack red red", "white red red 1 1; black red red 0 0"),
    ("symbols: ä,漢\nää 1 0\n漢ä 2 0", "ää 1 0; 漢ä 2 0"),
    ("symbols: 1,2,漢\n1漢2 1 0\n漢漢1 0 2", "1漢2 1 0; 漢漢1 0 2"),
    ("crane: c gray, r yellow, a green, n gray, e gray\n"
     "moist: M=correct O=absent I=absent S=absent T=present", TILED),
    ("Guess: crane\nC: gray\nR: yellow\nA: green\nN: gray\nE: gray", "crane -YG--"),
    ("crane -YG-- ⬛🟨🟩⬛⬛\nmoist G---Y 🟩⬛⬛⬛🟨", TILED),
    ("Type + for a match, ? for a letter that is elsewhere and - for a miss.\nfeedback: tiles\n"
     "Try: crane\n> -?+--\n⬛🟨🟩⬛⬛\nTry: moist\n> +---?\n🟩⬛⬛⬛🟨", TILED),
    ('{"games": [{"word": "toast", "turns": [{"word": "cat", "feedback": ['
     '{"letter": "c", "status": "absent"}, {"letter": "a", "status": "present"},'
     '{"status": "correct", "letter": "t"}]}]}]}', "cat -YG"),
    ('[{"slot": 0, "guess": "a", "result": "absent"}, {"guess": "t", "result": "exact"}]',
     "at -G"),
    ('[{"word": "crane", "result": {"word": "CRANE", "tiles": "-YG--"}}]', "crane -YG--"),
    ("crane 01200\nmoist 20001", TILED),
    ("Say 1 for green, 2 for yellow.\ncrane 02100\nmoist 10002", TILED),
    ("green: V\nyellow: O\ngray: X\ncrane XOVXX\nmoist VXXXO", TILED),
    ('[{"guess": "crane", "tiles": "-YG--"}, {"guess": "moist", "tiles": "G---Y"}]', TILED),
    ("> black\n1 black, 1 white\n> crane\n3 black, 0 white", "black 1 1; crane 3 0"),
    ("preset: classic\n1234 ⬛🟨🟩⬛", "1234 1 1"),
    ("feedback: shared\ncrane 2\nslate 1\nmoist hit", "crane 2; slate 1; moist hit"),
    ("feedback: black-only\nlies: 1\nword 2\nlies 1", "word 2; lies 1"),
    ("Try: 1234\n+-\nTry: 55\nIt should be four digits.\nTry: 5566\n\nTry: 2143\n--", GAME),
    ("Say 1234\nYou said 1234.\n1A1B\nSay 5566\nYou said 5566.\n0A0B", "1234 1 1; 5566 0 0"),
    ("Try: crane\nC R A N E\n[_] [Y] [G] [_] [_]\n"
     "Try: moist\nM O I S T\n[G] [_] [_] [_] [Y]", TILED),
    ("Guess: crane\nColors (g/y/x): xygxx\nResult: CRANE ⬛🟨🟩⬛⬛", "crane -YG--"),
    ("word: crane\ncolors: bygbb\nmoist\ncolors: gbbby", TILED),
    ("Colors: R=red G=green B=blue Y=yellow\nGuess 1/9: RRGG\nBW\nGuess 2/9: RGBB\nWW",
     "RRGG 1 1; RGBB 0 2"),
    ("6 colors, 4 positions\nGuess: 1234\nScore (blacks whites): 1 0\n"
     "Guess: 5566\nScore (blacks whites): 0 0", "1234 1 0; 5566 0 0"),
    ("Say 123\nPico\nSay 584\nFermi Fermi Fermi\nCorrect number is 584", "123 0 1; 584 3 0"),
    ("> W B G O\nSo W B G O: 0 1\n> R G O R\nSo R G O R: 1 1", "WBGO 0 1; RGOR 1 1"),
    ("feedback: tiles\nTry: vivid\nWynik: Y--YY\nTry: crane\nWynik: -----",
     "vivid Y--YY; crane -----"),
    ("3 3 4 5 white\n1 2 3 4 black", "3345 0 1; 1234 1 0"),
    ("feedback: tiles\n48-32=16 10022212", "48-32=16 Y--GGGYG"),
]  # fmt: skip
REFUSED = [
    ("Wordle 1,234 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩", "line 3.*write each word before its squares"),
    ("try: [7 1 3]\n# 0H1B\ntry: [1 4 5]\n# 0H2B", "line 1"),
    ("Próba;Białe;Czarne\n1234;2;1", "line 1.*which of 'Białe'"),
    ("gravy YYYXX\ngrant YYYYY", "may mean green"),
    ("Try: gravy\nYYYXX\nTry: grant\nYYYXX\nAlso YXX~X", "what these marks mean"),
    ("crane GY--- 🟩🟩⬛⬛⬛", "line 1"),
    ("Try: crane\nGY---\n🟩🟩⬛⬛⬛\nTry: moist\n-----\n⬛⬛⬛⬛⬛", "second reply"),
    ('[{"guess": "cat", "result": [["c", "absent"], ["u", "absent"], ["t", "correct"]]}]', "'cut'"),
    ("Say: 1234\nBlack: 1\nFoo: 2\nSay: 5566\nBlack: 0\nFoo: 1", "line 3"),
    ("Guess: 1234\nmisplaced: ['1', '3']\nwell placed: ['2']", "line"),
    ("Guess: 1234\nHint: Red White White\nGuess: 1256\nHint: Red White", "line"),
    ("Guess: RGYB\n● ● ● ●\n1 exact, 2 near\nGuess: RGBY\n● ● ● ●\n2 exact, 1 near", "line"),
    ("Try: green pink blue white\nWynik: BW", "line"),
    ("Try: 1234 (if 4 was a cow I drop it)\n1 bull, 2 cows\nTry: 1253\n1 bull, 1 cow", "line"),
    ("Guess: 1234\nI guessed 1234: 1 cow\nGuess: 9048\nI guessed 2789: 2 cows", "line [34]"),
    ("1234\nexpected: 1A2B\nactual: 1A1B", "line 3.*second reply to the guess of line 1"),
    ("1234 1 0\n4321 0 4\nYou win!", "white count may come first"),
    ("crane 02100\nmoist 11111", "last row.*tiles:120"),
    ("guess,black,white,guess2,black2,white2\n1122,1,0,1344,0,1", "second table"),
    ("feedback: black-only\nword: 2\nlies: 1", "line 3.*guess or the lie budget"),
    ("game,guess,black,white\n1,1234,1,0\n2,1234,0,1", "line 3.*second game"),
]


SHARED, TILES_RULE = "feedback: shared\n", "feedback: tiles\n"
PROMPT_WORDS = [
    (SHARED + "Nr 1 - grade\nYou played grade: 0\nYou picked: 0\n"
     "Nr 2 - score\nYou played score: 2\nYou picked: 2", "grade score"),
    (SHARED + "> other\nYou played other: 2\nPozostało 185 kodów\n"
     "> grade\nYou played grade: 0\nPozostało 281 kodów", "other grade"),
    (SHARED + "12:01:33 INFO try=grade 0", "grade"),
    (TILES_RULE + "第1回 grade\nYou played grade: 🟨🟩⬛⬛🟨\nLives: 9\n"
     "第2回 black\nYou played black: ⬛⬛⬛⬛⬛\nLives: 8", "grade black"),
    (TILES_RULE + "You have 10 tries.\n第1回 moist\nWell?\ngray green gray gray gray", "moist"),
    ("INFO try=round 1A1B\nINFO try=other 0A5B\nINFO try=grade 2A0B", "round other grade"),
    ("You have 10 tries.\n1. guess -> 1 neri 1 bianchi", "guess"),
    ("Is it black?\nWynik: 1 bull, 1 cow\nPozostało 90 kodów", "black"),
    ("Welcome!\nguess\nWynik: Bulls = 1\nCows = 1\nPozostało 48 kodów", "guess"),
    ("You have 10 tries.\nAttempt 1/10: enter\nWynik: BW\nYou picked: BW", "enter"),
    ("1. plumb\nGrade: ●○\nPozostało 311 kodów\n2. round\nGrade: ●●\nPozostało 134 kodów",
     "plumb round"),
    ("Nr 1 - round | 1 noir, 1 blanc\nReste 239\nNr 2 - enter | 0 noir, 1 blanc\nReste 152",
     "round enter"),
    ("vivid\nYou played vivid: 1ヒット1ブロー\nblack\nYou played black: 0ヒット0ブロー",
     "vivid black"),
    ("You have 10 tries.\nEnter your guess: black | Cows: 1 Bulls: 1", "black"),
    ("Attempt 1/10: guess\nWynik: BW", "guess"),
    ("INFO try=plumb\nGrade: +-", "plumb"),
    ("Take: plumb | 1 neri 1 bianchi\nTook 0.336 s\nTake: moist | 0 neri 2 bianchi", "plumb moist"),
    ("Word: CRANE\nColors (g/y/x): xxxyx\nCRANE ⬛⬛⬛🟨⬛", "crane"),
    ("Is it F,C,A,E?\nWynik: ●○\nIs it D,A,A,E?\nWynik: ○", "FCAE DAAE"),
    ("第1回 Y G W O\n=> BW\n第2回 G R Y B\n=> BBW", "YGWO GRYB"),
    ("Turn 1:\n1 5 7 8 1 black, 1 white\nTurn 2:\n4 1 5 3 0 black, 3 white", "1578 4153"),
    ("try=R W G W\nWynik: ●○\ntry=G R Y O\nWynik: ●○○\ntry=G B G O\nWynik: ○", "RWGW GRYO GBGO"),
    (SHARED + "You have 10 tries.\nenter 1\n-----\nplumb 1\n-----\ncrane 0", "enter plumb crane"),
    (SHARED + "You have 10 tries.\n숫자를 입력해주세요 : enter | 2", "enter"),
    (SHARED + "Round 1\nYour move? score\nWhat did it say?\n2", "score"),
    (SHARED + "Your move? plumb | 0\nYou picked: 0", "plumb"),
    ("try=moist\n1 black, 1 white\ntry=vivid\n0 black, 0 white\ntry=pound\n2 black, 0 white\n"
     "try=black\n1 black, 1 white", "moist vivid pound black"),
    ("Try: 6 1 2 1 bien placés, 1 mal placés", "612"),
    ("> WGYG\nI saw WGYG: ●●○○\n> RYWY\nI saw RYWY: ●\n> WYYY\nI saw WYYY: ●●○", "WGYG RYWY WYYY"),
    ("Try: R,Y,B,B\nWynik: (1, 1)\nTry: B,O,O,W\nWynik: (1, 0)", "RYBB BOOW"),
    (TILES_RULE + "try=vivid -> 00000\ntry=crane -> 11111", "vivid crane"),
    (TILES_RULE + "> other\nSo other: 01022\n> guess\nSo guess: 00100\n> vivid\nSo vivid: 00000",
     "other guess vivid"),
    (SHARED + "> score\nWynik: 2", "score"),
    (SHARED + "1. score -> 2\nLives: 9\n2. moist -> 4\nLives: 8", "score moist"),
    (SHARED + "other | 2\nPozostało 368 kodów\nscore | 2\nPozostało 176 kodów", "other score"),
    (TILES_RULE + "Turn 1:\nslate\n⬛⬛🟩⬛🟩\nYou picked: ⬛⬛🟩⬛🟩", "slate"),
    (TILES_RULE + "> crane\n⬛⬛⬛⬛🟨\nSo: ⬛⬛⬛⬛🟨\n> vivid\n⬛⬛⬛⬛⬛\nSo: ⬛⬛⬛⬛⬛",
     "crane vivid"),
    (TILES_RULE + "INFO try=enter\nY-Y--", "enter"),
    (TILES_RULE + "숫자 : other\nWynik: gray gray gray gray yellow", "other"),
    (TILES_RULE + "Try: plumb gray gray green gray gray\nTry: black gray green gray gray gray\n"
     "Try: crane green gray gray gray gray", "plumb black crane"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "guesses"), PROMPT_WORDS, ids=range(len(PROMPT_WORDS)))
def test_a_word_of_the_prompt_never_takes_the_place_of_the_guess(text, guesses):
    with suppress(InputError):
        assert [hint.guess for hint in parse_history(text).hints] == guesses.split()


def summary(history):
    keys = ("guess", *history.rules.feedback.keys)
    return "; ".join(" ".join(str(getattr(h, key)) for key in keys) for h in history.hints)


@pytest.mark.parametrize(("text", "expected"), READ, ids=range(len(READ)))
def test_a_transcript_is_read(text, expected):
    assert summary(parse_history(text)) == expected


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_doubtful_transcript_is_refused(text, cause):
    with pytest.raises(InputError, match=f"(?s){cause}"):
        parse_history(text)


def test_what_was_read_before_changes_nothing():
    text = "1. 1234 +-\n2. 5566 --"
    first = parse_history(text)
    for pegs in range(1, 33):
        parse_history(f"{'1' * pegs} 1A0B", pegs=pegs)
    assert parse_history(text.replace("5566 --", "5566 --\n3. 5566 +--")).hints[:2] == first.hints


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FACED ⬛🟨🟩⬛⬛", "faced -YG--"),
        ("crane 🟩⬛⬛⬛⬛\nsloth 🟩⬛⬛⬛⬛", "crane G----; sloth G----"),
        ("crane 🟩🟩⬛⬛⬛", "crane GG---"),
        ("WORRY 🟩🟨⬛⬛⬛", "worry GY---"),
        ("guess,result\ncrane,🟩🟩⬛⬛⬛", "crane GG---"),
        ('[["crane", "-----"]]', "crane -----"),
        ("moist -----", "moist -----"),
        ("MOIST _____", "moist -----"),
    ],
)
def test_five_letters_with_tiles_are_wordle(text, expected):
    history = parse_history(text)
    assert (history.rules, summary(history)) == (Rules.of(preset="wordle"), expected)


def test_a_guess_may_hold_letters_that_no_listed_word_has():
    history = parse_history("fuzzy -----\nseñor ---Y-", words=["crane"], feedback="tiles")
    assert [hint.guess for hint in history.hints] == ["fuzzy", "señor"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('{"lie": 1, "hints": [["1234", 1, 0]]}', Assumed.IGNORED_COLUMNS),
        ("guess,black,white,mood\n1234,1,0,ok", Assumed.IGNORED_COLUMNS),
        ("secret: BARÃO\nFALAO -G-GG", Assumed.ACCENTS),
        ("1234 4 0\n1122 1 1", Assumed.ROWS_AFTER_HIT),
        ("Try 1234\n1A0B\nTry 1122\n0A1B\nTry 5566", Assumed.UNANSWERED_GUESS),
        ("12345 🟩🟨⬛⬛⬛", Assumed.SQUARES_COUNTED),
    ],
)
def test_nothing_is_dropped_in_silence(text, kind):
    assert kind in (one.kind for one in parse_history(text).assumptions)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("{guess} -> {white}/{black}", "A title\n1 2 3 4  ->  2/1"),
        ("{_}: {total} of {guess}, {black} placed", "10:15: three of 1234, 1 placed"),
        ("# {reply}\\nsecret {_}\\n{guess}", "# BWW\nsecret ?\n1234"),
        ("{guess}:{black}{white}", "1234:12"),
        ("{guess} {marks:XO}", "1234 O X O"),
        ("{guess} [{marks:full,half,empty}]", "1234 [full, half, half, empty]"),
        ("Try {guess}\\nSo {white} {black}", "Try 1234\nThinking...\nSo 2 1"),
    ],
)
def test_a_pattern_reads_any_layout(pattern, text):
    assert summary(parse_history(text, pattern=pattern)) == "1234 1 2"


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("{guess} {blak}", "'blak'"),
        ("{guess}", "needs"),
        ("{guess} {tiles:XXO}", "must all differ"),
        ("Try {guess}\\n{_} -> {white}/{black}", "line 1.*does not match the pattern"),
        ("{guess} -> {white}/{black}", "line 2.*does not match the pattern"),
    ],
)
def test_a_pattern_that_does_not_fit_is_refused(pattern, cause):
    with pytest.raises(InputError, match=cause):
        parse_history("1234 -> 2/1\n1122 => 0/1", pattern=pattern)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("{guess} => {tiles:Y~X}", "crane => X~YXX\nmoist => YXXX~"),
        ("{guess} {tiles:Gg._}", "crane .gG._\nmoist G...g"),
        ("{guess}={tiles:A-Z,a-z,.}", "CRANE=.rA..\nMOIST=M...t"),
        ("{guess}: {tiles:yes,near,no}", "crane: no near yes no no\nmoist: yes no no no near"),
    ],
)
def test_a_pattern_names_its_own_tiles(pattern, text):
    assert summary(parse_history(text, pattern=pattern)) == TILED


def test_a_pattern_keeps_a_win_that_is_said_in_words():
    history = parse_history("1234 2/1\n1243 You win!", pattern="{guess} {white}/{black}")
    assert summary(history) == "1234 1 2; 1243 4 0"


@pytest.mark.parametrize(
    "message", ["Nicht gewonnen", "No has ganado", "If you win, smile", "You lose. Congrats, Al!"]
)
def test_a_win_that_is_denied_is_no_hit(message):
    text = f"Guess: 1234\n1A0B\nGuess: 5566\n{message}"
    assert summary(parse_history(text)) == "1234 1 0"


def test_a_stray_mark_in_a_row_of_a_pattern_is_refused():
    with pytest.raises(InputError, match=r"line 2.*does not match the pattern"):
        parse_history("crane => V~XXX\nmoist => V~XXQ", pattern="{guess} => {tiles:V~X}")


@pytest.mark.parametrize("text", ["1 -1", "1", "1 2 or so", "? 2", "XO"])
def test_one_reply_must_be_whole_and_clear(text):
    with pytest.raises(InputError, match="Type black then white"):
        read_reply(Rules.of(), text)


@pytest.mark.parametrize(
    ("remark", "secret"), [("The answer is wrong", None), ("The answer was WRONG", "wrong")]
)
def test_a_remark_on_an_answer_reveals_no_secret(remark, secret):
    text = f"Guess: crane\n-G-G-\nGuess: moist\n-Y---\n{remark}"
    assert parse_history(text).secret == secret


@pytest.mark.parametrize(
    "text",
    [
        "panda YY---\nreact ?????",
        "guess,tiles\npanda,YY---\nreact,?????",
        "panda 🟨🟨⬛⬛⬛\nreact ?????",
    ],
)
def test_a_row_may_have_only_unknown_tiles(text):
    assert [hint.tiles for hint in parse_history(text).hints] == ["YY---", "?????"]
