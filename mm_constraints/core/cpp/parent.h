// Building the children of one state, with the memory for that taken once.
#pragma once

#include "states.h"
#include "symmetry.h"

class Parent {
 public:
  Parent(const Game& game, const State& state)
      : game_(game),
        state_(state),
        blocks_(*game.space, state.codes, state.size, memory_),
        truths_(memory_.take<Bytes>(blocks_.count())),
        codes_(memory_.take<int>(state.size + 1)),
        lies_(memory_.take<std::int16_t>(state.size + 1)) {}

  bool ran_out() const { return memory_.ran_out(); }

  void play(int guess) { score_blocks<Reply>(*game_.space, blocks_, guess, Role::kGuess, truths_); }

  // Returns the state after a reply to the guess that was played. It lasts until the next call.
  State child(int reply) {
    const std::uint8_t* costs = costs_of(game_, reply);
    int size = 0;
    for (int start = 0, end = 0; start < state_.size; start = end) {
      const int lies = state_.lies[start];
      while (end < state_.size && state_.lies[end] == lies) ++end;
      for (int cost = 0; cost <= std::min(lies, 1); ++cost) {
        const int first = size;
        for (int place = start; place < end; ++place) {
          codes_[size] = state_.codes[place];
          size += costs[truth(place)] == cost ? 1 : 0;
        }
        std::fill(lies_ + first, lies_ + size, lies - cost);
      }
    }
    return {codes_, lies_, size};
  }

  // Moves the last child into its standard form, and returns the permutation that did so.
  Permutation standardize(const State& child) {
    const Permutation permutation = to_standard_form(*game_.space, child);
    permute(*game_.space, permutation, span_of(child.codes, child.size), codes_);
    return permutation;
  }

  // Lists the replies that may leave a code alive, with the heaviest child first.
  std::span<Reply> rank_replies(int questions, Reply* replies) const {
    const Weights weight(game_, questions - 1, kForReplies);
    float gains[kByteReplies] = {};
    for (int place = 0; place < state_.size; ++place) {
      const int lies = state_.lies[place];
      for (const int reply : bargains_of(game_, truth(place))) {
        const int cost = costs_of(game_, reply)[truth(place)];
        gains[reply] += weight(lies - cost) - weight(lies - game_.usual_cost);
      }
    }
    int count = 0;
    for (int reply = 0; reply < game_.going_on; ++reply) {
      if (gains[reply] <= 0 && state_.lies[0] < game_.usual_cost) continue;
      int rank = count++;
      for (; rank > 0 && gains[replies[rank - 1]] < gains[reply]; --rank) {
        replies[rank] = replies[rank - 1];
      }
      replies[rank] = reply;
    }
    return span_of(replies, count);
  }

 private:
  Reply truth(int place) const { return reinterpret_cast<const Reply*>(truths_)[place]; }

  const Game& game_;
  State state_;
  Memory memory_;
  Blocks blocks_;
  Bytes* truths_;
  int* codes_;
  std::int16_t* lies_;
};
