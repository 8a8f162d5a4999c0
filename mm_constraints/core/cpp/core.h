// The search's compiled core: every function that Python calls. core/border/ declares them.
//
// A code is its number among the legal guesses, and a reply is its number among the replies, of
// which the last is the hit. The searches count *questions*: the guesses after which at most one
// code must be left. Under goal `guess`, one more guess then plays that code.
//
// Python checks the type and the length of every array. These functions check every number that
// they use as an index, keep nothing between calls, and may run in many threads at once.
#pragma once

#include <cstdint>

#define EXPORTED extern "C" __attribute__((visibility("default")))

enum Status : std::uint8_t { kOk, kBadInput, kOutOfMemory, kStopped };

enum Feedback : std::uint8_t { kBlackWhite, kBlackOnly, kShared, kTiles, kTable };

// The table reply[guess, secret]. It can be too large to store, so it is worked out as needed.
struct Space {
  int code_count, pegs, colors, feedback, reply_count;
  const std::uint8_t* code_colors;  // [code][peg]
  const std::uint8_t* blocks;       // Every code, as mm_pack lays them out.
  // These are null if the rules have no symmetry that we can use.
  const std::int64_t* start_labels;  // [peg, then color]: positive for one that may not move
  const std::int64_t* numerals;      // [code]: its colors, read as the digits of a number
  const int* codes_by_numeral;       // The reverse. It is also null if it would be too large.
  // Only under kTable. A code's colors are then the digits of its number, the lowest first.
  const std::uint8_t* table;  // [row][guess]: the true replies
  const int* table_rows;      // [code]: its row as a secret
};

// How long work is told to end. Where Python has no second thread to set `flag`, as in a browser,
// `is_due` is not null, and is asked now and then.
struct Stop {
  int flag;
  int (*is_due)();
};

// The table cost[truth, given], and the weights that follow from it. core/weights.py has those.
struct Game {
  const Space* space;
  Stop* stop;
  int going_on;       // The replies below this number are those after which the game goes on.
  int hit_ends_game;  // If so, a code that has been played is out.
  int lies_freely;    // Whether the truth is free, and one lie buys any other reply.
  int most_lies;
  int usual_cost;                // What most replies cost.
  int bargain_count;             // The length of a row of `bargains`.
  const std::uint8_t* costs;     // [given][truth]: 0, 1, or more if that reply is forbidden
  const std::int16_t* bargains;  // [truth]: the replies that cost less than usual, then -1
  int max_questions;
  const float* scaled_weights;     // [questions][WeightRow][lies + 1]
  const std::int64_t* weights;     // [questions][lies], both up to kMaxEndgame
  const std::int64_t* capacities;  // [questions][most lies], likewise
};

enum WeightRow : std::uint8_t { kBound, kCapacity, kForGuesses, kForReplies, kWeightRows };

constexpr int kMaxEndgame = 4;  // The most questions that mm_settle takes.
constexpr int kLost = -1;       // In place of a guess: none wins.
constexpr int kUnsure = -2;     // None of those that were tried wins.
constexpr int kGaveUp = -3;     // Finding out would take more work than was allowed.

// Scoring (splits.cpp) --------------------------------------------------------------------------
// Where `guesses` is null, it stands for all the codes in order.

// Lays all the codes out in blocks of 64, each with a row for every peg and for every color.
EXPORTED int mm_pack(const Space* space, std::uint8_t* blocks);

// Fills table[code][guess] with replies: a byte each, or two bytes past 256 replies.
EXPORTED int mm_table(const Space* space, const int* guesses, int guess_count, const int* codes,
                      int size, void* table);

// Fills in what each code answers to one guess, in the same way.
EXPORTED int mm_replies(const Space* space, int guess, const int* codes, int size, void* replies);

// Fills sizes[reply][guess] with the number of codes that give each reply to each guess.
EXPORTED int mm_histograms(const Space* space, const int* guesses, int guess_count,
                           const int* codes, int size, int* sizes);

// What a guess costs that splits some codes into parts, one for each reply.
struct SplitCost {
  const std::int64_t* by_size;  // It costs the sum of these. If null, the size of its largest part.
  // If not null, a code is in the part of each reply in row [its true reply], up to a -1. A guess
  // that leaves all the codes in one part is then never chosen.
  const std::int16_t* parts;
  int parts_per_code;
  std::int64_t below;  // Only a guess that costs less is wanted.
  std::int64_t floor;  // No guess costs less.
};

// Finds the first cheapest guess. `best` is its place in `guesses` or -1, and then its cost.
EXPORTED int mm_cheapest_split(const Space* space, const int* guesses, int guess_count,
                               const int* codes, int size, const SplitCost* cost,
                               std::int64_t* best);

// Symmetry (symmetry.cpp) -----------------------------------------------------------------------
// A state is `size` codes with the lies left for each. A permutation is the new place of each peg,
// followed by the new color of each color.

// Lists permutations that map the state onto itself. There are fewer than pegs + colors.
EXPORTED int mm_symmetries(const Space* space, const int* codes, const std::int16_t* lies, int size,
                           std::uint8_t* permutations, int* count);

// Gives, for each guess, the lowest guess that those permutations can turn it into.
EXPORTED int mm_lowest_images(const Space* space, const int* codes, const std::int16_t* lies,
                              int size, int* lowest);

// Gives the permutation that takes this state, and nearly all its images, to one standard form.
// Also gives the codes of that form, and its key: a hash that ignores their order.
EXPORTED int mm_standard_form(const Space* space, const int* codes, const std::int16_t* lies,
                              int size, int* images, std::uint8_t* permutation, std::int64_t* key);

// Gives the code that the permutation to the state's standard form turns into `image`, or rather
// the lowest guess that is symmetric to that code.
EXPORTED int mm_original_guess(const Space* space, const int* codes, const std::int16_t* lies,
                               int size, int image, int* guess);

// States (states.cpp) ---------------------------------------------------------------------------
// From here on there are at most 256 replies, and a state has its codes with most lies first.

// Rates every guess. A lower rating is likelier to win, and infinity loses by the volume bound.
EXPORTED int mm_rate(const Game* game, const int* codes, const std::int16_t* lies, int size,
                     int questions, const int* guesses, int guess_count, float* ratings);

// Describes the `most` heaviest children of each guess: the reply, the key of the standard form,
// and the permutation to that. Where a guess has fewer, the reply is -1.
EXPORTED int mm_heaviest_children(const Game* game, const int* codes, const std::int16_t* lies,
                                  int size, int questions, const int* guesses, int guess_count,
                                  int most, int* replies, std::int64_t* keys,
                                  std::uint8_t* permutations);

// Builds one child in its standard form. `child_size` is its number of codes, which may be 0.
EXPORTED int mm_standard_child(const Game* game, const int* codes, const std::int16_t* lies,
                               int size, int guess, int reply, int* child_codes,
                               std::int16_t* child_lies, int* child_size, std::int64_t* key);

// Many states, end to end. State i runs from starts[i] up to starts[i + 1].
struct Batch {
  int count, room;  // `room` is the length of `codes` and of `lies`.
  int* starts;
  int* codes;
  std::int16_t* lies;
};

// Gives keys[state][reply], the key of each child after that state's guess, or 0 for an empty one.
EXPORTED int mm_child_keys(const Game* game, const Batch* states, const int* guesses,
                           std::int64_t* keys);

// Builds a child for each move, which is three numbers: a state, a guess and a reply.
EXPORTED int mm_children(const Game* game, const Batch* states, const int* moves, Batch* children);

// The last questions (endgame.cpp) --------------------------------------------------------------

struct Settled {
  int guess;  // A guess that wins, kLost, kUnsure or kGaveUp.
  int advice_count;
  std::int64_t children;  // How many were built, as a measure of the work.
};

// Looks for a guess that wins within so many questions, among the `width` that are rated best. It
// gives up after `most_children`, and its tables take about `memory` bytes at most. `advice` gets
// pairs of a guess that its heaviest reply did not refute and a reply that did, one for each guess.
EXPORTED int mm_settle(const Game* game, const int* codes, const std::int16_t* lies, int size,
                       int questions, int width, std::int64_t most_children, std::int64_t memory,
                       Settled* result, int* advice);

// Easy wins (greedy.cpp) ------------------------------------------------------------------------

// Gives, for each state, a guess that wins it within so many questions, and how many that win
// takes. The guess is kUnsure unless the win is easy: greedy.cpp says when it is. `visited` counts
// the states that were looked at, as a measure of the work.
EXPORTED int mm_easy_wins(const Game* game, const Batch* states, int questions, std::int64_t memory,
                          int* guesses, int* needed, std::int64_t* visited);

// The static game (static_game.cpp) -------------------------------------------------------------

// Lists pairs of codes that differ in no more of answers[question][code] than they have lies. A
// pair is the two places, and the number of differences that they lack. Each of `firsts` is paired
// with at most `each` later codes. `count` is the room in `pairs`, and then how many there are.
EXPORTED int mm_confused_pairs(const std::uint8_t* answers, int questions, const std::uint8_t* lies,
                               int size, const int* firsts, int first_count, int each, int* pairs,
                               int* count);
