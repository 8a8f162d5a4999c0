// The state of each screen, and the requests and answers that pass between it and the bridge.

/** Rules as `Rules.of` takes them. */
interface Options {
  pegs?: number;
  colors?: number;
  symbols?: string | string[];
  repeats?: boolean;
  repeat_guesses?: boolean;
  leading_zero?: boolean;
  feedback?: string;
  lie_model?: string;
  words?: string[] | null;
}

/** A game on the menu by its name, or a player's own rules. */
type Game = string | Options;

interface GameInfo {
  title: string;
  rules: BoardRules;
  options: Options;
  mustLie: boolean;
  /** Says what a lie is like, unless it can be any reply. */
  lieRule: string;
  /** Says that a maker who always lies may give the winning reply to a wrong guess. */
  falseHitRule: string;
}

interface Setup {
  game: Game;
  lies: number;
  honest_hits: boolean;
  /** Hard mode. It counts only where nobody lies. */
  hard: boolean;
}

interface CheckState extends Setup {
  hints: Hint[];
  secret: Code | null;
  /** What was assumed when the rows were pasted. See game/assumptions.py. */
  assumptions: object[];
}

interface PlayState extends Setup {
  mode: "break" | "make";
  seed: number;
  hints: Hint[];
  is_seed_of_version_1: boolean;
  /** The computer's code once it is drawn, or the one that a player has revealed. */
  secret: Code | null;
  gave_up: boolean;
  /** The computer's guess that awaits a reply. */
  pending: Code | null;
  /** The scores of the match's earlier rounds. The players swap roles after each. */
  scores: number[];
}

interface TeachState extends Setup {
  puzzles: number;
  difficulty: string;
  /** The number that gives the same puzzles again. */
  set: number | null;
  has_key: boolean;
  is_made: boolean;
}

interface PlanState {
  plan: string;
  replies: number[];
}

/** The package's verdict. See checking/verdict.py. */
interface Verdict {
  tone: "good" | "caution" | "bad";
  /** The sentence to show first: the headline, or one of the accounts or details. */
  opening: string;
  headline: string;
  accounts: string[];
  details: string[];
  doubt: { kind: string } | null;
  rows: {
    row: number;
    status: RowStatus;
    in_conflict: boolean;
    corrections: { reply: Reply; codes: number; example: Code }[];
    note: string;
  }[];
}

/** See bridge/questions.py. */
interface Question {
  text: string;
  answers: Answer[];
}

interface Answer {
  label: string;
  changes?: object;
  row?: number;
}

interface Findings {
  verdict: Verdict;
  questions: Question[];
  assumed: string[];
  /** Honest mistakes that would explain the rows. */
  alternatives: string[];
  codes: { title: string; shown: Code[]; note: string } | null;
  /** The lies that are allowed, or the fewest that explain the rows if that is more. */
  lies: number;
  /** The secret was revealed, or the last row is surely the win. */
  isOver: boolean;
  hasNextGuess: boolean;
  isCutShort: boolean;
}

interface Step {
  text: string;
  cases?: { text: string; steps: Step[] }[];
}

interface Advice {
  guess: Code | null;
  text: string;
  isCutShort: boolean;
}

interface Reading {
  /** Empty, unless the text holds several games. */
  name: string;
  state: CheckState;
  info: GameInfo;
  assumed: string[];
}

/** What a player has just done in a round. */
interface Move extends Partial<PlayState> {
  guess?: Code;
  /** The last reply looked like the hit, and was a lie. */
  denies_hit?: boolean;
}

interface Round {
  state: Pick<PlayState, "hints" | "secret" | "pending">;
  awaits: "guess" | "reply" | "secret" | "answer" | "nothing";
  text: string;
  verdict: Verdict | null;
  questions: Question[];
  rules: string[];
  /** The secret, once both players know it. */
  code: Code | null;
  /** Whether the player won, once the round is over. */
  outcome: "won" | "lost" | null;
  score: number | null;
  /** The totals of the match, in words. */
  standing: string;
}

/** See bridge/reviewing.py. */
interface Review {
  conclusion: string;
  rows: { grade: string | null; figures: string[]; better: Code | null; note: string }[];
  legend: string[];
  /** As SVG. A game that no code fits has none. */
  picture: string | null;
  isCutShort: boolean;
}

interface Sheet {
  text: string;
  withKey: string;
  withoutKey: string;
}

interface Proved {
  isExact: boolean;
  headline: string;
  details: string[];
  opening: Code | null;
  /** The proof, once it has been checked. */
  file: string | null;
}

/** With `patient`, a job may think for longer. */
type Patient = { patient?: boolean };

/** Each job of the bridge, with its arguments and its answer. */
interface Jobs {
  describe: [{ game: Game }, GameInfo];
  read: [
    { text: string; game: Game; lies: number },
    { refusal: string[] | null; readings: Reading[] },
  ];
  secret: [Setup & { text: string }, Code];
  check: [CheckState & Patient, Findings];
  reasons: [CheckState & Patient, { steps: Step[]; steps_complete: boolean; conclusion: string }];
  draw: [CheckState, string];
  advise: [Setup & { hints: Hint[] } & Patient, Advice];
  hint: [PlayState, { steps: Step[] }];
  play: [PlayState & Move, Round];
  review: [Setup & { hints: Hint[]; secret: Code | null } & Patient, Review];
  worksheet: [Omit<TeachState, "has_key">, Sheet];
  prove: [Setup & Patient, Proved];
}

/** The game on a screen, which is saved in the address and on the device. See saved.js. */
interface SavedGame<State> {
  readonly state: State;
  /** Make a change that can be undone. */
  change(state: State): void;
  /** Make a move that cannot be taken back. */
  advance(state: State): void;
  /** Update the current state without adding a step for Undo, as for the computer's move. */
  amend(state: State): void;
  /** Start another game, and keep this one. */
  begin(state: State): void;
  undo(): void;
  canUndo(): boolean;
  /** Whether this game has just taken the place of another, to which Undo goes back. */
  followsAnother(): boolean;
}

type View<State> = (saved: SavedGame<State>) => HTMLElement[];
