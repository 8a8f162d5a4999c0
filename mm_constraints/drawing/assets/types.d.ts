// The data that Python hands to a board. See board_rules.py.

/** A code as text: "1122", or "red blue" if some symbol has more than one character. */
type Code = string;

/** A reply has the fields of its feedback. A number that is not known is null. */
interface Reply {
  black?: number | null;
  white?: number | null;
  tiles?: string;
  shared?: number | "hit" | null;
}

interface Hint extends Reply {
  guess: Code;
}

/** What is needed to draw a game's board and to let a player enter rows. */
interface BoardRules {
  pegs: number;
  symbols: string[];
  colors: [fill: string, ink: string][];
  feedback: "black-white" | "bulls-cows" | "black-only" | "tiles" | "shared";
  /** Every reply, if there are few enough for a button each. */
  buttons: Reply[] | null;
  codeRule: string;
  /** The only secrets, if there is a list of them. */
  words: Code[] | null;
}

/** What a verdict says about a row. See checking/verdict.py. */
type RowStatus = "clear" | "won" | "suspect" | "likely-false" | "false" | "forbidden";

/** What is shown beside one row of the board. */
interface Mark {
  status?: RowStatus;
  inConflict?: boolean;
  /** The true reply to a false row. It is known only once the secret is. */
  truth?: Reply;
  note?: string;
}
