// What the worst-case search does with a state: check it, rate its guesses, build its children.
#pragma once

#include "state.h"

// The search keeps a reply in a byte.
using Reply = std::uint8_t;

// Says whether a state from Python has codes, with most lies first and no more than the game has.
bool is_state(const Game& game, const State& state);
bool are_states(const Game& game, const Batch& batch);

inline State state_in(const Batch& batch, int index) {
  const int start = batch.starts[index];
  return {batch.codes + start, batch.lies + start, batch.starts[index + 1] - start};
}

// What each true reply makes the maker pay for giving this one.
inline const std::uint8_t* costs_of(const Game& game, int reply) {
  return row_of(game.costs, reply, game.space->reply_count);
}

// The replies that cost less than usual when this one is true.
inline std::span<const std::int16_t> bargains_of(const Game& game, int truth) {
  const std::int16_t* replies = row_of(game.bargains, truth, game.bargain_count);
  return {replies, std::find(replies, replies + game.bargain_count, -1)};
}

// One row of the weights of codes that have so many questions ahead of them.
class Weights {
 public:
  Weights(const Game& game, int questions, WeightRow row)
      : by_lies_(row_of(game.scaled_weights, questions * kWeightRows + row, game.most_lies + 2)) {}

  // A code with less than no lie left is dead, and weighs nothing.
  float operator()(int lies) const { return by_lies_[std::max(lies + 1, 0)]; }

 private:
  const float* by_lies_;
};

// The two sides of the volume bound, for an endgame.
inline std::int64_t weight(const Game& game, int questions, int lies) {
  return row_of(game.weights, questions, kMaxEndgame + 1)[lies];
}
inline std::int64_t capacity(const Game& game, int questions, int most_lies) {
  return row_of(game.capacities, questions, kMaxEndgame + 1)[most_lies];
}

// Does the work of mm_rate.
Status rate_guesses(const Game& game, const State& state, int questions, const Blocks& guesses,
                    float* ratings);
