// Winning a small state without a search: play the guess that is rated best, after every reply.
//
// Against a liar, a strategy has hundreds of thousands of states, and nearly all of them have a
// question to spare. This wins those in one call. It never takes a guess back, so where it fails it
// fails early, and Python's search takes over.

#include <limits>

#include "endgame.h"
#include "parent.h"

namespace {

struct Win {
  int guess = kUnsure, questions = 0;
};

class Greedy {
 public:
  Greedy(const Game& game, std::int64_t bytes) : game_(game), bytes_(bytes) {}

  Status status() const { return status_; }
  std::int64_t visited() const { return visited_; }

  Win find(const State& state, int questions) {
    if (state.size == 1) return {state.codes[0], 0};
    if (questions == 0 || status_ != kOk) return {};
    ++visited_;
    if (const Win win = shortest_win(state, questions); win.guess != kUnsure) return win;
    // An endgame tries many guesses, but that is quick only with its short cuts.
    const bool is_endgame = questions <= kEndgame && game_.lies_freely != 0;
    if (!is_endgame && is_large(state)) return {};
    return {is_endgame ? settle(state, questions) : best_rated_win(state, questions), questions};
  }

 private:
  static constexpr int kEndgame = 3, kEndgameWidth = 12;

  // A strategy is smaller, and better on average, if it wins at once where it can.
  Win shortest_win(const State& state, int questions) {
    // Larger states are seldom won so soon, and more children than this seldom find the win.
    constexpr int kMostQuestions = 2, kMostCodes = 60, kMostChildren = 2000;
    if (state.size > kMostCodes) return {};
    const int most = std::min(questions, kMostQuestions);
    Endgame endgame(game_, state, most, bytes_);
    if (fails(endgame.ran_out() ? kOutOfMemory : kOk)) return {};
    for (int needed = 1; needed <= most; ++needed) {
      endgame.allow(kMostChildren);
      const int guess = endgame.solve(needed);
      if (fails(endgame.status())) return {};
      if (guess != kLost && !endgame.gave_up()) return {guess, needed};
    }
    return {};
  }

  int settle(const State& state, int questions) {
    Endgame endgame(game_, state, questions, bytes_);
    const int width = questions == kEndgame ? kEndgameWidth : game_.space->code_count;
    Settled result{};
    if (fails(endgame.ran_out() ? kOutOfMemory : endgame.settle(questions, width, result, nullptr)))
      return kUnsure;
    return result.guess >= 0 ? result.guess : kUnsure;
  }

  // A large state is left to Python, which shares its children out among the workers. The size that
  // counts is the number of ways in which its codes can answer two questions.
  bool is_large(const State& state) const {
    constexpr std::int64_t kMostWeight = 4000;
    std::int64_t total = 0;
    for (const int lies : span_of(state.lies, state.size)) {
      total += weight(game_, 2, std::min(lies, 2));
    }
    return total > kMostWeight;
  }

  int best_rated_win(const State& state, int questions) {
    const int guess = best_rated(state, questions);
    if (guess == kUnsure) return kUnsure;
    Parent parent(game_, state);
    if (fails(parent.ran_out() ? kOutOfMemory : kOk)) return kUnsure;
    parent.play(guess);
    Reply ranked[kByteReplies];
    std::int64_t last_key = 0;
    for (const int reply : parent.rank_replies(questions, ranked)) {
      const State child = parent.child(reply);
      // The replies that are true for no code come last, and often all lead to one child.
      if (child.size == 0 || key_of(child) == last_key) continue;
      last_key = key_of(child);
      if (find(child, questions - 1).guess == kUnsure) return kUnsure;
    }
    return guess;
  }

  int best_rated(const State& state, int questions) {
    const int count = game_.space->code_count;
    Memory memory;
    auto* const ratings = memory.take<float>(count);
    if (fails(memory.ran_out()
                  ? kOutOfMemory
                  : rate_guesses(game_, state, questions, Blocks(*game_.space), ratings))) {
      return kUnsure;
    }
    const float* const best = std::min_element(ratings, ratings + count);
    const bool is_hopeful = *best < std::numeric_limits<float>::infinity();
    return is_hopeful ? static_cast<int>(best - ratings) : kUnsure;
  }

  // Keeps the first status that is not kOk, and says whether there has been one.
  bool fails(Status status) {
    if (status_ == kOk) status_ = status;
    return status_ != kOk;
  }

  const Game& game_;
  std::int64_t bytes_, visited_ = 0;
  Status status_ = kOk;
};

}  // namespace

int mm_easy_wins(const Game* game, const Batch* states, int questions, std::int64_t memory,
                 int* guesses, int* needed, std::int64_t* visited) {
  if (!are_states(*game, *states) || questions < 0 || questions > game->max_questions) {
    return kBadInput;
  }
  Greedy greedy(*game, memory);
  for (int index = 0; index < states->count; ++index) {
    const Win win = greedy.find(state_in(*states, index), questions);
    guesses[index] = win.guess;
    needed[index] = win.questions;
  }
  *visited = greedy.visited();
  return greedy.status();
}
