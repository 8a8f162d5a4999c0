// The data that Python hands to the strategy page. See page.py.

/** The lies that a reply spends, or null if it is forbidden. */
type Cost = number | null;

/** A reply is given as its index in `replies`. The last of those is the hit. */
interface StrategyData {
  rules: BoardRules;
  guarantee: string;
  lieRule: string;
  lies: number;
  mustLie: boolean;
  endsWithHit: boolean;
  secrets: Code[];
  replies: Reply[];
  /** See reply_lookup.py. */
  truths: {
    states: Record<number, number>[];
    entries: Record<Code, { start: number; order: number[] }>;
  };
  /** The cost of each reply, indexed by the true reply and then by the reply given. */
  costs: { usual: Cost; others: Record<number, Cost> }[];
  /** The rows from before the strategy began, with their costs by the true reply. */
  played: { hint: Hint; costs: Cost[]; agrees: number[] }[];
  /** The replies that the lie model counts as near the hit, whether or not hits are honest. */
  nearHit: number[];
  /** The templates of checking/verdict_words.py, by their names. */
  sentences: Record<string, string>;
  /** The templates for a conflict of one row, of two, and of more. */
  conflicts: string[];
  root: number;
  nodes: [code: Code, guessesLeft: number, next: Record<number, number>][];
  /** A secret to open the tree at, and the replies given on its path. */
  secret: Code | null;
  path: number[];
}
