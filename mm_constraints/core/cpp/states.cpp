#include "states.h"

#include <functional>
#include <limits>

#include "parent.h"
#include "stop.h"

namespace {

// The weights of the children of 64 guesses: what they all share, and what each has besides.
struct Loads {
  Floats shared;
  Floats* extra;  // [reply]

  void clear(const Game& game) {
    shared = Floats{};
    std::fill_n(extra, game.going_on, Floats{});
  }

  // Adds codes with so many lies left, of which counts[truth] have each true reply.
  void add(const Game& game, const Bytes* counts, int size, int lies, Weights weight) {
    const float usual = weight(lies - game.usual_cost);
    const Bytes hits = game.hit_ends_game != 0 ? counts[hit_of(*game.space)] : Bytes{};
    shared += (static_cast<float>(size) - __builtin_convertvector(hits, Floats)) * usual;
    for (int truth = 0; truth < game.space->reply_count; ++truth) {
      if (as_bits(counts[truth] != 0) == 0) continue;
      const Floats codes = __builtin_convertvector(counts[truth], Floats);
      for (const int reply : bargains_of(game, truth)) {
        extra[reply] += codes * (weight(lies - costs_of(game, reply)[truth]) - usual);
      }
    }
  }

  // The guesses of which every child is within the capacity.
  Bits within(const Game& game, float capacity) const {
    Floats most{};
    for (int reply = 0; reply < game.going_on; ++reply) {
      most = extra[reply] > most ? extra[reply] : most;
    }
    return as_bits(__builtin_convertvector(most + shared <= capacity, Flags));
  }
};

// The codes from `start` on that have the same lies left, or as many as a lane can count.
Codes run_from(const State& state, int start) {
  const std::int16_t* lies = state.lies + start;
  const int most = std::min(state.size - start, kMostCounted);
  const auto size = std::upper_bound(lies, lies + most, *lies, std::greater()) - lies;
  return span_of(state.codes + start, static_cast<int>(size));
}

bool is_move(const Game& game, int guess, int reply) {
  return are_codes(*game.space, &guess, 1) && are_below(&reply, 1, game.going_on);
}

bool is_question_count(const Game& game, int questions) {
  return questions >= 1 && questions <= game.max_questions;
}

}  // namespace

bool is_state(const Game& game, const State& state) {
  return state.size > 0 && are_codes(*game.space, state.codes, state.size) &&
         std::is_sorted(state.lies, state.lies + state.size, std::greater()) &&
         state.lies[0] <= game.most_lies && state.lies[state.size - 1] >= 0;
}

bool are_states(const Game& game, const Batch& batch) {
  if (!are_below(batch.starts, batch.count + 1, batch.room + 1)) return false;
  for (int index = 0; index < batch.count; ++index) {
    if (!is_state(game, state_in(batch, index))) return false;
  }
  return true;
}

Status rate_guesses(const Game& game, const State& state, int questions, const Blocks& guesses,
                    float* ratings) {
  Memory memory;
  auto* const counts = memory.take<Bytes>(game.space->reply_count);
  Loads bounds{{}, memory.take<Floats>(game.going_on)};
  Loads estimates{{}, memory.take<Floats>(game.going_on)};
  if (memory.ran_out()) return kOutOfMemory;
  const float capacity = Weights(game, questions - 1, kCapacity)(state.lies[0]);
  Watch watch(game.stop);
  for (int block = 0; block < guesses.count() && !watch.is_stopped(); ++block) {
    bounds.clear(game);
    estimates.clear(game);
    // The heaviest codes come first, so a block of poor guesses is ruled out after a few of them.
    Bits hopeful = ~Bits{0};
    for (int start = 0; start < state.size && hopeful != 0;) {
      const Codes run = run_from(state, start);
      const int lies = state.lies[start], size = count_of(run);
      count_replies(*game.space, guesses[block], run, counts);
      bounds.add(game, counts, size, lies, Weights(game, questions - 1, kBound));
      estimates.add(game, counts, size, lies, Weights(game, questions - 1, kForGuesses));
      hopeful = bounds.within(game, capacity);
      start += size;
    }
    // Fourth powers make the heaviest children count most, but not alone.
    Floats sums{};
    for (int reply = 0; reply < game.going_on; ++reply) {
      const Floats load = estimates.shared + estimates.extra[reply];
      sums += (load * load) * (load * load);
    }
    for (int lane = 0; lane < guesses.lanes_in(block); ++lane) {
      const bool is_hopeful = (hopeful >> lane & 1) != 0;
      const int place = block * kLanes + lane;
      ratings[place] = is_hopeful ? sums[lane] : std::numeric_limits<float>::infinity();
    }
  }
  return watch.status();
}

int mm_rate(const Game* game, const int* codes, const std::int16_t* lies, int size, int questions,
            const int* guesses, int guess_count, float* ratings) {
  const State state{codes, lies, size};
  if (!is_state(*game, state) || !is_question_count(*game, questions) ||
      !are_codes(*game->space, guesses, guess_count)) {
    return kBadInput;
  }
  Memory memory;
  const Blocks blocks(*game->space, guesses, guess_count, memory);
  if (memory.ran_out()) return kOutOfMemory;
  return rate_guesses(*game, state, questions, blocks, ratings);
}

int mm_heaviest_children(const Game* game, const int* codes, const std::int16_t* lies, int size,
                         int questions, const int* guesses, int guess_count, int most, int* replies,
                         std::int64_t* keys, std::uint8_t* permutations) {
  const Space& space = *game->space;
  const State state{codes, lies, size};
  if (!is_state(*game, state) || !is_question_count(*game, questions) ||
      !are_codes(space, guesses, guess_count)) {
    return kBadInput;
  }
  Parent parent(*game, state);
  if (parent.ran_out()) return kOutOfMemory;
  std::fill(replies, row_of(replies, guess_count, most), -1);
  Watch watch(game->stop);
  for (int place = 0; place < guess_count && !watch.is_stopped(); ++place) {
    parent.play(guesses[place]);
    Reply ranked[kByteReplies];
    const int first = place * most;
    int next = first;
    for (const int reply : parent.rank_replies(questions, ranked)) {
      if (next == first + most) break;
      const State child = parent.child(reply);
      if (child.size == 0) continue;
      const Permutation permutation = parent.standardize(child);
      std::copy_n(permutation.begin(), item_count(space),
                  row_of(permutations, next, item_count(space)));
      keys[next] = key_of(child);
      replies[next++] = reply;
    }
  }
  return watch.status();
}

int mm_standard_child(const Game* game, const int* codes, const std::int16_t* lies, int size,
                      int guess, int reply, int* child_codes, std::int16_t* child_lies,
                      int* child_size, std::int64_t* key) {
  const State state{codes, lies, size};
  if (!is_state(*game, state) || !is_move(*game, guess, reply)) return kBadInput;
  Parent parent(*game, state);
  if (parent.ran_out()) return kOutOfMemory;
  parent.play(guess);
  const State child = parent.child(reply);
  parent.standardize(child);
  std::copy_n(child.codes, child.size, child_codes);
  std::copy_n(child.lies, child.size, child_lies);
  *child_size = child.size;
  *key = key_of(child);
  return kOk;
}

int mm_child_keys(const Game* game, const Batch* states, const int* guesses, std::int64_t* keys) {
  if (!are_states(*game, *states) || !are_codes(*game->space, guesses, states->count)) {
    return kBadInput;
  }
  for (int index = 0; index < states->count; ++index) {
    Parent parent(*game, state_in(*states, index));
    if (parent.ran_out()) return kOutOfMemory;
    parent.play(guesses[index]);
    for (int reply = 0; reply < game->going_on; ++reply) *keys++ = key_of(parent.child(reply));
  }
  return kOk;
}

int mm_children(const Game* game, const Batch* states, const int* moves, Batch* children) {
  if (!are_states(*game, *states)) return kBadInput;
  int end = children->starts[0] = 0;
  for (int index = 0; index < children->count; ++index) {
    const int* const move = row_of(moves, index, 3);
    if (!are_below(move, 1, states->count) || !is_move(*game, move[1], move[2])) return kBadInput;
    Parent parent(*game, state_in(*states, move[0]));
    if (parent.ran_out()) return kOutOfMemory;
    parent.play(move[1]);
    const State child = parent.child(move[2]);
    if (child.size > children->room - end) return kBadInput;
    std::copy_n(child.codes, child.size, children->codes + end);
    std::copy_n(child.lies, child.size, children->lies + end);
    end = children->starts[index + 1] = end + child.size;
  }
  return kOk;
}
