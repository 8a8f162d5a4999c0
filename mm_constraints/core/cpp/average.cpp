// The least total of guesses, by branch and bound.
//
// A guess is paid for by every secret in a position, and splits them into parts by reply. So
// total(S) = |S| + the least sum, over guesses, of the parts' totals. The hit's part costs nothing
// more. A guess is dropped only when a floor under that sum reaches the budget, which is the best
// total found so far. Most guesses are dropped, so the floors are raised from cheapest to dearest.
//
// average_floors.h and average_table.h have the floors.
//
// Two kinds of guess are never tried. One that leaves S whole only adds to the total. One that a
// symmetry of S turns into a lower guess is exactly as good as that guess.
//
// All this holds in hard mode too, where a position also has its allowed guesses. Those only ever
// get fewer, and always include the secrets that are left.
#include "average.h"

#include <functional>
#include <utility>

#include "average_floors.h"
#include "average_hard.h"
#include "average_memo.h"
#include "average_table.h"
#include "stop.h"
#include "symmetry.h"

namespace {

constexpr int kSymmetryPaysFrom = 30;  // With fewer secrets, trying every guess is quicker.
constexpr int kHitsFirstUpTo = 24;     // With more, a guess that can hit is seldom perfect.
constexpr int kMaxDepth = 400;         // A strategy of more guesses might overflow the stack.

struct Position {
  Codes codes;
  int turns;
  const Bits* allowed;  // Null but in hard mode.
  Key key;

  int size() const { return count_of(codes); }

  // A total above this breaks the cap on guesses.
  int most() const { return std::min(useful_turns(size(), turns) * size(), kNever - 1); }
};

// What one reply leaves, and what is known so far of its total.
struct Part {
  Position position;
  Bound bound;
  int reply;
  bool is_surveyed;

  bool is_solved() const { return bound.guess != kNoGuess; }
};

// A guess, as judged by the sizes of its parts alone.
struct Candidate {
  float rating;
  int guess, floor, largest;
};

class Search {
 public:
  Search(const AverageGame& game, const AverageQuery& query)
      : game_(game),
        space_(*game.space),
        table_(game, memory_),
        memo_(game),
        watch_(query.stop),
        floors_(game, query.size, memory_),
        keys_(memory_.take<Key>(game.secret_count)),
        sizes_(memory_.take<int>(space_.reply_count)),
        replies_(memory_.take<int>(query.size)),
        occurring_(memory_.take<int>(query.size + 1)),
        savings_(memory_.take<Savings>(table_.block_count())),
        width_(query.width),
        any_win_(query.any_win != 0),
        ran_out_(memory_.ran_out()) {
    if (ran_out_) return;
    std::fill_n(sizes_, space_.reply_count, 0);
    for (const int code : span_of(query.codes, query.size)) keys_[code] = Key::of(code);
  }

  // Once this is not kOk, results mean nothing, and none is kept.
  Status status() { return ran_out_ ? kOutOfMemory : watch_.status(); }

  Position start(const AverageQuery& query) const {
    Position position = position_of(span_of(query.codes, query.size), query.turns);
    if (query.allowed != nullptr) restrict(position, query.allowed);
    return position;
  }

  // Returns the least total if it is under the budget, and otherwise a floor that is not.
  Bound solve(const Position& position, int budget) {
    Bound bound = bound_by_size(position);
    if (bound.guess != kNoGuess || bound.total >= budget) return bound;
    bound = memo_.find(position.key).value_or(bound);
    if (bound.guess != kNoGuess || bound.total >= budget) return bound;
    const std::uint64_t work_before = work_;
    ran_out_ |= ++depth_ > kMaxDepth;
    bound = try_guesses(position, bound.total, budget);
    --depth_;
    if (status() == kOk) memo_.keep(position.key, bound, work_ - work_before);
    return bound;
  }

  // The same, when the next guess is given. No guess saves more than `saving` in any part.
  Bound solve_after(const Position& position, int guess, int budget, int saving = kNever) {
    Memory memory;
    int* const codes = memory.take<int>(position.size());
    Part* const room = memory.take<Part>(std::min(position.size(), space_.reply_count));
    if (has_failed(memory) || position.turns == 0) return {kNever, kNoGuess};
    Total total = 0;
    const std::span<Part> parts = split(position, guess, saving, codes, room, total);
    const auto raise = [&](Part& part, Bound bound) {
      if (bound.total < part.bound.total) return;
      total += bound.total - part.bound.total;
      part.bound = bound;
    };
    for (Part& part : parts) {
      if (total >= budget) break;
      if (position.allowed != nullptr) {
        Bits* const allowed = memory.take<Bits>(table_.block_count());
        if (has_failed(memory)) return {kNever, kNoGuess};
        allow_after(space_, colors_of(space_, guess), part.reply, position.allowed, allowed);
        restrict(part.position, allowed);
      }
      const std::optional<Bound> known = memo_.find(part.position.key);
      part.is_surveyed = known.has_value();
      if (known) raise(part, *known);
    }
    for (Part& part : parts) {
      if (total < budget && !part.is_surveyed) raise(part, survey(part.position));
    }
    // With no total to beat, all that matters is a part that breaks the cap. The small ones go
    // first: they are quick, and in hard mode it is mostly a few similar words that break it.
    for (int place = count_of(parts) - 1; any_win_ && place >= 0 && total < budget; --place) {
      Part& part = parts[place];
      if (!part.is_solved()) raise(part, solve(part.position, kNever));
    }
    // Raising a floor a little costs far less than solving a part. So each part is first asked
    // only for its share of what is missing, and the larger parts for more.
    Total weights = 0;
    for (const Part& part : parts) weights += weight_of(part);
    for (int place = count_of(parts) - 1; place >= 0 && total < budget; --place) {
      Part& part = parts[place];
      const Total weight = weight_of(part);
      if (weight == 0) continue;
      const Total share = ((budget - total) * weight + weights - 1) / weights;
      weights -= weight;
      raise(part, solve(part.position, static_cast<int>(part.bound.total + share)));
    }
    for (int place = count_of(parts) - 1; place >= 0 && total < budget; --place) {
      Part& part = parts[place];
      if (part.is_solved()) continue;
      raise(part, solve(part.position, static_cast<int>(part.bound.total + budget - total)));
    }
    return {static_cast<int>(std::min<Total>(total, kNever)), total < budget ? guess : kNoGuess};
  }

  Candidate judge(const Position& position, int guess, int saving = kNever) {
    Candidate candidate{0, guess, position.size(), 0};
    for (const int reply : count_parts(position.codes, guess)) {
      const int size = std::exchange(sizes_[reply], 0);
      if (reply == hit_of(space_)) continue;
      candidate.floor += floors_.floor(size, saving);
      candidate.largest = std::max(candidate.largest, size);
      candidate.rating += static_cast<float>(size) * rough_log2(size);
    }
    // The floor alone ties too often. This much of n log n on top measured best.
    candidate.rating = static_cast<float>(candidate.floor) + candidate.rating / 3;
    if (position.turns == 0 || candidate.largest > floors_.capacity(position.turns - 1)) {
      candidate.floor = kNever;
    }
    return candidate;
  }

 private:
  // Exact at the powers of two, and straight between them.
  static float rough_log2(int number) {
    return static_cast<float>(std::bit_cast<int>(static_cast<float>(number))) / (1 << 23) - 127;
  }

  static Total weight_of(const Part& part) {
    return part.is_solved() ? 0 : Total{part.position.size()} * part.position.size();
  }

  bool has_failed(const Memory& memory) {
    ran_out_ |= memory.ran_out();
    return status() != kOk;
  }

  Position position_of(Codes codes, int turns) const {
    // These numbers are above those of the secrets.
    const std::uint64_t kind = (std::uint64_t{2} * width_ + (any_win_ ? 2 : 1)) << 32U |
                               useful_turns(count_of(codes), turns);
    Position position{codes, turns, nullptr, Key::of(kind)};
    for (const int code : codes) position.key = position.key + keys_[code];
    return position;
  }

  void restrict(Position& position, const Bits* allowed) const {
    position.allowed = allowed;
    for (int block = 0; block < table_.block_count(); ++block) {
      if (allowed[block] != 0) position.key = position.key + Key::of(allowed[block] + mix(block));
    }
  }

  Bound bound_by_size(const Position& position, int saving = kNever) const {
    if (position.size() > floors_.capacity(position.turns)) return {kNever, kNoGuess};
    const int floor = floors_.floor(position.size(), saving);
    if (floor > position.most()) return {kNever, kNoGuess};
    const int guess = position.size() <= 2 ? game_.secrets[position.codes[0]] : kNoGuess;
    return {floor, guess};
  }

  // Fills `replies_` and `sizes_`, and lists the replies that occur. The caller clears their sizes.
  std::span<int> count_parts(Codes codes, int guess) {
    int count = 0;
    for (int place = 0; place < count_of(codes); ++place) {
      const int reply = replies_[place] = table_.reply(codes[place], guess);
      occurring_[count] = reply;
      count += sizes_[reply]++ == 0;
    }
    return span_of(occurring_, count);
  }

  // Lists the parts that need a search, largest first. `total` gets the guess's floor.
  std::span<Part> split(const Position& position, int guess, int saving, int* codes, Part* parts,
                        Total& total) {
    const std::span<int> occurring = count_parts(position.codes, guess);
    int end = 0;
    for (const int reply : occurring) end += std::exchange(sizes_[reply], end);
    for (int place = 0; place < position.size(); ++place) {
      codes[sizes_[replies_[place]]++] = position.codes[place];
    }
    int count = 0, start = 0;
    total = position.size();
    for (const int reply : occurring) {
      end = std::exchange(sizes_[reply], 0);
      const Codes some = span_of(codes + start, end - start);
      start = end;
      if (reply == hit_of(space_)) continue;
      const int turns = position.turns - 1;
      const Bound bound = bound_by_size({some, turns, nullptr, {}}, saving);
      total += bound.total;
      if (bound.guess != kNoGuess) continue;
      parts[count] = {position_of(some, turns), bound, reply, false};
      memo_.prefetch(parts[count++].position.key);
    }
    std::sort(parts, parts + count, [](const Part& one, const Part& other) {
      return one.position.size() > other.position.size();
    });
    return span_of(parts, count);
  }

  // Returns the floor that the greatest saving gives, which is the total if that guess reaches it.
  Bound bound_by_saving(const Position& position, Saver best) {
    const int floor = bound_by_size(position, best.saving).total;
    if (floor == kNever) return {kNever, kNoGuess};
    const Candidate candidate = judge(position, best.guess);
    const bool is_reached = candidate.largest <= 2 && candidate.floor == floor;
    return {floor, is_reached ? best.guess : kNoGuess};
  }

  // Bounds a position by the savings of its guesses, with no search below them.
  Bound survey(const Position& position) {
    const int size = position.size();
    int enough = floors_.ideal_saving(size);
    Saver best{0, kNoGuess};
    if (size <= kHitsFirstUpTo) {
      best = table_.best_saver_among(position.codes);
      enough = std::min(enough, size);  // Only a guess that can hit saves more than this.
    }
    if (best.saving < enough) {
      best = table_.find_savings(position.codes, position.allowed, enough, savings_);
      ++work_;
    }
    const Bound bound = bound_by_saving(position, best);
    memo_.keep(position.key, bound, 0);
    return bound;
  }

  // Gives, for each guess, the lowest that is symmetric to it, or null if it is not worth finding.
  const int* lowest_images(const Position& position, Memory& memory) {
    if (space_.numerals == nullptr || position.size() < kSymmetryPaysFrom) return nullptr;
    int* const lowest = memory.take<int>(space_.code_count);
    int* const codes = memory.take<int>(space_.code_count);
    auto* const roles = memory.take<std::int16_t>(space_.code_count);
    if (has_failed(memory)) return nullptr;
    // A symmetry must keep the secrets, and in hard mode the other allowed guesses too.
    int count = 0;
    for (const int code : position.codes) codes[count++] = game_.secrets[code];
    for (int guess = 0; position.allowed != nullptr && guess < space_.code_count; ++guess) {
      const bool is_allowed = (position.allowed[guess / kLanes] >> guess % kLanes & 1U) != 0;
      if (is_allowed && !std::binary_search(codes, codes + position.size(), guess))
        codes[count++] = guess;
    }
    for (int place = 0; place < count; ++place) roles[place] = place < position.size() ? 0 : 1;
    ran_out_ |= find_lowest_images(space_, {codes, roles, count}, lowest) != kOk;
    return ran_out_ ? nullptr : lowest;
  }

  Bound try_guesses(const Position& position, int known_floor, int budget) {
    const int size = position.size();
    Memory memory;
    auto* const savings = memory.take<Savings>(table_.block_count());
    auto* const candidates = memory.take<Candidate>(space_.code_count);
    if (has_failed(memory)) return {kNever, kNoGuess};
    const Saver saver = table_.find_savings(position.codes, position.allowed, kNever, savings);
    ++work_;
    const Bound surveyed = bound_by_saving(position, saver);
    if (surveyed.guess != kNoGuess || surveyed.total >= budget) return surveyed;
    const int floor = std::max(known_floor, surveyed.total);
    const int* const lowest = lowest_images(position, memory);
    // Under goal `guess`, no guess saves more in a part than in the whole.
    const int part_saving = game_.identify != 0 ? kNever : saver.saving;
    budget = std::min(budget, position.most() + 1);
    Bound best{kNever, kNoGuess};
    // The guesses that save most go first, since the budget that they set rules out most others.
    int judged_from = saver.saving + 1;
    int tried = 0;
    for (int band = 1; judged_from > 0; band = 2 * band + 1) {
      const int from =
          std::max({saver.saving - band, 0, surveyed.total + saver.saving + 1 - budget});
      if (from >= judged_from) break;
      int count = 0;
      for (int block = 0; block < table_.block_count(); ++block) {
        Bits lanes = table_.guesses_in(block, position.allowed);
        if (lanes == 0) continue;
        lanes &= lanes_from(savings[block], from) & ~lanes_from(savings[block], judged_from);
        for (; lanes != 0; lanes &= lanes - 1) {
          const int guess = block * kLanes + first_lane(lanes);
          if (lowest != nullptr && lowest[guess] != guess) continue;
          const Candidate candidate = judge(position, guess, part_saving);
          if (candidate.largest == size) continue;
          if (candidate.floor < budget) {
            candidates[count++] = candidate;
          } else if (candidate.floor < best.total) {
            best = {candidate.floor, kNoGuess};
          }
        }
        if (status() != kOk) return {kNever, kNoGuess};
      }
      judged_from = from;
      std::sort(candidates, candidates + count, [](const Candidate& one, const Candidate& other) {
        return one.rating != other.rating ? one.rating < other.rating : one.guess < other.guess;
      });
      for (const Candidate& candidate : span_of(candidates, count)) {
        if (candidate.floor >= budget) continue;
        const Bound bound = solve_after(position, candidate.guess, budget, part_saving);
        if (bound.total < best.total) best = bound;
        budget = std::min(budget, bound.total);
        const bool will_do = any_win_ && bound.guess != kNoGuess;
        if (will_do || budget <= floor || ++tried == width_) return best;
      }
    }
    if (best.guess != kNoGuess) return best;
    // The guesses that were never judged save too little to be under the budget.
    if (judged_from > 0) best.total = std::min(best.total, budget);
    return {best.total > position.most() ? kNever : best.total, kNoGuess};
  }

  const AverageGame& game_;
  const Space& space_;
  Memory memory_;
  ReplyTable table_;
  Memo memo_;
  Watch watch_;
  SizeFloors floors_;
  Key* keys_;         // [secret]
  int* sizes_;        // [reply], zero between uses
  int* replies_;      // [place in a position]
  int* occurring_;    // The replies whose size is not zero.
  Savings* savings_;  // [block]
  int width_;
  bool any_win_;
  int depth_ = 0;
  bool ran_out_;
  std::uint64_t work_ = 0;  // How often all the guesses were gone through.
};

bool is_valid(const AverageGame& game, const AverageQuery& query) {
  const int* const end = query.codes + query.size;
  return query.size > 0 && query.turns >= 0 && query.width >= 0 && game.branches > 0 &&
         game.memo_buckets > 0 && are_below(query.codes, query.size, game.secret_count) &&
         std::adjacent_find(query.codes, end, std::greater_equal()) == end;
}

}  // namespace

int mm_average_solve(const AverageGame* game, const AverageQuery* query, int guess, int budget,
                     Bound* result) {
  if (!is_valid(*game, *query) || budget < 0 || budget > kNever) return kBadInput;
  if (query->any_win != 0 && budget != kNever) return kBadInput;
  if (guess != kNoGuess && !are_codes(*game->space, &guess, 1)) return kBadInput;
  Search search(*game, *query);
  if (search.status() != kOk) return search.status();
  const Position position = search.start(*query);
  *result = guess == kNoGuess ? search.solve(position, budget)
                              : search.solve_after(position, guess, budget);
  return search.status();
}

int mm_average_allow(const Space* space, const std::uint8_t* colors, int reply,
                     std::uint64_t* allowed) {
  if (*std::max_element(colors, colors + space->pegs) >= space->colors) return kBadInput;
  if (!are_below(&reply, 1, space->reply_count)) return kBadInput;
  allow_after(*space, colors, reply, allowed, allowed);
  return kOk;
}

int mm_average_rate(const AverageGame* game, const AverageQuery* query, const int* guesses,
                    int guess_count, int* floors, float* ratings) {
  if (!is_valid(*game, *query) || !are_codes(*game->space, guesses, guess_count)) return kBadInput;
  Search search(*game, *query);
  if (search.status() != kOk) return search.status();
  const Position position = search.start(*query);
  for (int place = 0; place < guess_count && search.status() == kOk; ++place) {
    const Candidate candidate = search.judge(position, guesses[place]);
    floors[place] = candidate.floor;
    ratings[place] = candidate.rating;
  }
  return search.status();
}
