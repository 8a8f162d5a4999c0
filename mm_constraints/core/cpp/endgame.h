// The last questions of the worst-case search: one recursion, for every feedback and lie model.
//
// A position is won if some guess wins after every reply. It is lost if each guess is *refuted*, by
// a reply whose child is lost. A *liar* is a code with a lie left. The short cuts need a maker
// whose truth is free and whose lie buys any reply, and docs/proving.md explains them.
#pragma once

#include "confusable.h"
#include "sieve.h"
#include "stop.h"

class Endgame {
 public:
  // Its tables take about `bytes` at most.
  Endgame(const Game& game, const State& state, int questions, std::int64_t bytes);

  bool ran_out() const { return memory_.ran_out(); }
  Status status() { return watch_.status(); }
  std::int64_t children() const { return children_; }

  // From now on, so many more children may be built. After that, results mean nothing.
  void allow(std::int64_t children) { most_children_ = children_ + children; }
  bool gave_up() const { return children_ > most_children_; }

  // Returns a guess that wins the root in n questions, or kLost.
  int solve(int n);

  // Does the work of mm_settle: as `solve`, but with one guess of each kind, likeliest first.
  // `advice` may be null.
  Status settle(int n, int width, Settled& result, int* advice);

 private:
  static constexpr int kNoReply = -1, kOpen = -4;

  // What the recursion keeps for each number of questions n.
  struct Level {
    Position position;
    Position reduced;       // A part of the position, which is tried first. See try_witness_codes.
    Witness witness;        // Why the position is lost, once it is.
    GuessSet open;          // The guesses that nothing has refuted yet.
    std::uint8_t* lies_at;  // [place]: the lies of the position's codes, while guesses are open.
  };

  // Each of these works on the position of level n. Those that return a guess may instead return
  // kLost, and then leave a witness.
  void enter_root(int n);
  int winning_guess(int n);
  int decide_quickly(int n);
  int last_guess();
  int play_survivor(int n);
  int try_keepers(int n);
  int try_witness_codes(int n, int keeper);
  int try_every_guess(int n);
  void open_every_guess(int n);
  void close_alike(int n);

  // These return a reply that refutes the guess, or kNoReply.
  int refute_and_close(int n, int guess);
  int refute(int n, int guess);
  int refute_by_liars(int n, int guess, const Position& position);

  bool is_child_lost(int n, const Position& parent, int guess, int reply, int least_lies);
  bool is_outweighed(const Position& position, int n) const;

  // Once this is true, each level takes its next guess for a win, and the result means nothing.
  bool must_end() { return gave_up() || watch_.is_stopped(); }

  const Game& game_;
  Memory memory_;
  Watch watch_;
  Root root_;
  Sieve sieve_;
  ConfusableSets confusable_;
  Level levels_[kMaxEndgame + 1];
  GuessSet twins_;                     // Room for remove_twins to work in.
  int first_with_[kByteReplies] = {};  // See last_guess.
  int rank_ = 0;                       // How many heavier replies the last refutation passed over.
  std::int64_t children_ = 0, most_children_ = INT64_MAX;
};
