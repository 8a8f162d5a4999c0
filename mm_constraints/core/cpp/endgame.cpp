#include "endgame.h"

#include "ranking.h"
#include "symmetry.h"

Endgame::Endgame(const Game& game, const State& state, int questions, std::int64_t bytes)
    : game_(game),
      watch_(game.stop),
      root_(*game.space, state, bytes / 2, memory_),
      sieve_(game, root_, bytes / 4, memory_),
      confusable_(root_, bytes / 4, memory_) {
  twins_.take_memory(game.space->code_count, memory_);
  for (Level& level : span_of(levels_, questions + 1)) {
    level.position.places = memory_.take<int>(state.size + 1);
    level.reduced.places = memory_.take<int>(state.size + 1);
    level.witness.take_memory(state.size, memory_);
    level.open.take_memory(game.space->code_count, memory_);
    level.lies_at = memory_.take<std::uint8_t>(state.size);
  }
}

int Endgame::solve(int n) {
  enter_root(n);
  return winning_guess(n);
}

void Endgame::enter_root(int n) {
  const State& state = root_.state();
  Position& position = levels_[n].position;
  std::fill_n(position.at_least, kMaxEndgame + 2, 0);
  for (int place = 0; place < state.size; ++place) {
    position.places[place] = place;
    for (int lies = std::min<int>(state.lies[place], n); lies >= 0; --lies) {
      ++position.at_least[lies];
    }
  }
}

int Endgame::winning_guess(int n) {
  const int guess = decide_quickly(n);
  return guess != kOpen ? guess : try_every_guess(n);
}

// Returns kOpen if nothing short of trying every guess decides the position.
int Endgame::decide_quickly(int n) {
  ++children_;
  const Position& position = levels_[n].position;
  // Where a code that is played is out, playing them in turn leaves one of n + 1.
  if (position.size() <= (game_.hit_ends_game != 0 ? n + 1 : 1)) {
    return position.size() > 0 ? root_.code(position.places[0]) : 0;
  }
  levels_[n].witness.clear();
  if (n == 1 && game_.lies_freely != 0) return last_guess();
  if (n == 0 || is_outweighed(position, n)) {
    levels_[n].witness.make_whole();
    return kLost;
  }
  if (game_.lies_freely == 0 || position.liars() == 0) return kOpen;
  return position.most_lies() >= n ? play_survivor(n) : try_keepers(n);
}

bool Endgame::is_outweighed(const Position& position, int n) const {
  const int most = position.most_lies();
  std::int64_t total = 0;
  for (int lies = 0; lies <= most; ++lies) {
    total += weight(game_, n, lies) * count_of(position.with_exactly(lies));
  }
  return total > capacity(game_, n, most);
}

// With one question left, a liar joins every child. So it must be the only one, and be played.
int Endgame::last_guess() {
  const Position& position = levels_[1].position;
  Witness& witness = levels_[1].witness;
  const int* places = position.places;
  if (position.liars() == 0) {
    if (position.size() <= game_.space->reply_count) {
      return confusable_.separate(position.with_exactly(0), witness);
    }
    witness.make_whole();
    return kLost;
  }
  witness.add(places[0], 1);
  if (game_.hit_ends_game == 0) {
    witness.add(places[1], 0);
    return kLost;
  }
  if (position.liars() > 1) {
    witness.add(places[1], 1);
    witness.add(places[2], 0);
    return kLost;
  }
  // first_with_[reply] is an index into `places`. It is never cleared, so it is checked instead.
  const Reply* truths = root_.replies_to(root_.code(places[0]));
  for (int index = 1; index < position.size(); ++index) {
    const Reply truth = truths[places[index]];
    if (const int earlier = first_with_[truth];
        earlier < index && truths[places[earlier]] == truth) {
      witness.add(places[earlier], 0);
      witness.add(places[index], 0);
      return kLost;
    }
    first_with_[truth] = index;
  }
  return root_.code(places[0]);
}

// A code with a lie for each question stays until it is played, so it may as well come first.
int Endgame::play_survivor(int n) {
  const int survivor = levels_[n].position.places[0];
  levels_[n].witness.add(survivor, n);
  return refute(n, root_.code(survivor)) == kNoReply ? root_.code(survivor) : kLost;
}

// The maker can answer any guess truly for one liar, the *keeper*, while every other code spends a
// lie. If that is enough, only a guess that takes out a code of the witness is left to refute.
int Endgame::try_keepers(int n) {
  constexpr int kMostKeepers = 3;
  const Position& position = levels_[n].position;
  const int most = position.most_lies(), candidates = position.at_least[most];
  // With more questions left, keepers are slow to try, and one lie seldom makes one.
  const int tries = n == 2 ? candidates : most < 2 ? 0 : std::min(candidates, kMostKeepers);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const int keeper = attempt * candidates / tries;
    levels_[n - 1].position.become_spent(position, keeper);
    if (winning_guess(n - 1) == kLost) return try_witness_codes(n, position.places[keeper]);
  }
  return kOpen;
}

int Endgame::try_witness_codes(int n, int keeper) {
  Level &level = levels_[n], &below = levels_[n - 1];
  if (below.witness.is_whole()) below.witness.list_all(below.position);
  for (const auto [place, lies] : below.witness.members()) {
    level.witness.add(place, place == keeper ? lies : lies + 1);
  }
  if (game_.hit_ends_game == 0) return kLost;
  // The fewer liars the witness comes to need, the more guesses it closes in the level above. So
  // each guess is first tried with no other liars than these.
  const auto members = level.witness.members();
  const bool reduces = n == 2;
  if (reduces) level.reduced.become_reduced(level.position, level.witness);
  for (const Witness::Member& member : members) {
    const int guess = root_.code(member.place);
    if (reduces && refute_by_liars(n, guess, level.reduced) != kNoReply) continue;
    if (refute(n, guess) == kNoReply) return guess;
  }
  return kLost;
}

int Endgame::try_every_guess(int n) {
  Level& level = levels_[n];
  const Position& position = level.position;
  open_every_guess(n);
  const auto wins = [&](int guess) {
    return level.open.has(guess) && (refute_and_close(n, guess) == kNoReply || must_end());
  };
  // The codes with most lies are the likeliest guesses to win.
  for (const int place : position.first(position.liars())) {
    if (wins(root_.code(place))) return root_.code(place);
  }
  if (sieve_.remove_outweighed(position, n, level.open)) {
    level.witness.make_whole();
  }
  if (game_.lies_freely != 0 && position.liars() == 0 && n == 2 && confusable_.remembers()) {
    confusable_.remove_refuted(position.with_exactly(0), level.open);
    level.witness.make_whole();
  }
  for (const int place : position.first(position.liars() == 0 ? position.size() : 0)) {
    if (wins(root_.code(place))) return root_.code(place);
  }
  for (int guess = level.open.lowest(0); guess >= 0; guess = level.open.lowest(guess)) {
    if (wins(guess)) return guess;
  }
  return kLost;
}

void Endgame::open_every_guess(int n) {
  Level& level = levels_[n];
  level.open.fill();
  for (int lies = level.position.most_lies(); lies >= 0; --lies) {
    for (const int place : level.position.with_exactly(lies)) level.lies_at[place] = lies;
  }
}

int Endgame::refute_and_close(int n, int guess) {
  const int reply = refute(n, guess);
  Level& level = levels_[n];
  level.open.remove(guess);
  if (reply == kNoReply) return reply;
  if (game_.lies_freely != 0) {
    close_alike(n);
  } else if (n > 1 && game_.space->feedback == kTable) {
    // With pegs, or with one question left, finding the twins takes longer than refuting them.
    level.open.remove_twins(guess, level.position.first(level.position.size()), root_, twins_);
  }
  return reply;
}

// A code of the child's witness is *tight* if it has no lie to spare. The witness refutes every
// guess to which its tight codes all give one reply, unless that guess is one of its own codes.
void Endgame::close_alike(int n) {
  // Where replies are few, more tight codes than this agree on too few guesses to be worth a pass.
  constexpr int kMostTight = 8;
  constexpr int kMostMembers = 128;
  Level& level = levels_[n];
  const Witness& found = levels_[n - 1].witness;
  if (found.is_whole() || count_of(found.members()) > kMostMembers) return;
  int tight[kMostMembers], tight_count = 0;
  for (const auto [place, lies] : found.members()) {
    tight[tight_count] = place;
    tight_count += lies == level.lies_at[place] ? 1 : 0;
  }
  const int most_tight = confusable_.remembers() ? ConfusableSets::kLargestSet : kMostTight;
  if (tight_count > std::min(most_tight, game_.space->reply_count)) return;
  int spared[kMostMembers], spared_count = 0;
  for (const auto [place, lies] : found.members()) {
    level.witness.add(place, std::min<int>(lies + 1, level.lies_at[place]));
    spared[spared_count] = root_.code(place);
    spared_count += game_.hit_ends_game != 0 && level.open.has(root_.code(place)) ? 1 : 0;
  }
  const Bytes* rows[kMostMembers];
  root_.replies_of(span_of(tight, tight_count), rows);
  level.open.remove_where_alike(rows, tight_count);
  for (const int code : span_of(spared, spared_count)) level.open.add(code);
}

int Endgame::refute(int n, int guess) {
  const Position& position = levels_[n].position;
  // Where a lie buys any reply, the liars decide which replies are heavy, but any may refute.
  const bool by_liars = game_.lies_freely != 0 && position.liars() > 0;
  RankedReplies replies(game_, position, root_.replies_to(guess), n - 1, by_liars ? 1 : 0);
  for (int rank = 0, reply = 0; (reply = replies.take_heaviest(by_liars ? 0 : 1)) >= 0; ++rank) {
    // The liars alone are often enough, which is quicker to see and gives a smaller witness.
    const bool tries_liars = by_liars && rank == 0 && n > 2 && position.size() > position.liars();
    if ((tries_liars && is_child_lost(n, position, guess, reply, 1)) ||
        is_child_lost(n, position, guess, reply, 0)) {
      rank_ = rank;
      return reply;
    }
  }
  return kNoReply;
}

// Tries only the replies that are true for a liar.
int Endgame::refute_by_liars(int n, int guess, const Position& position) {
  RankedReplies replies(game_, position, root_.replies_to(guess), n - 1, 1);
  for (int reply = 0; (reply = replies.take_heaviest(1)) >= 0;) {
    if (is_child_lost(n, position, guess, reply, 0)) return reply;
  }
  return kNoReply;
}

// If the child is lost, what its witness needs of the parent joins the witness of level n.
bool Endgame::is_child_lost(int n, const Position& parent, int guess, int reply, int least_lies) {
  const std::uint8_t* costs = costs_of(game_, reply);
  Level &level = levels_[n], &below = levels_[n - 1];
  below.position.become_child(parent, root_.replies_to(guess), costs, least_lies);
  if (winning_guess(n - 1) != kLost) return false;
  if (below.witness.is_whole()) level.witness.make_whole();
  if (!level.witness.is_whole()) {
    const Reply* truths = root_.replies_to(guess);
    for (const auto [place, lies] : below.witness.members()) {
      level.witness.add(place, lies + costs[truths[place]]);
    }
  }
  return true;
}

Status Endgame::settle(int n, int width, Settled& result, int* advice) {
  const Space& space = *game_.space;
  const bool is_full = width >= space.code_count;
  enter_root(n);
  result.guess = n == 1 ? winning_guess(n) : decide_quickly(n);
  if (result.guess != kOpen) return status();

  auto* const ratings = memory_.take<float>(space.code_count);
  auto* const guesses = memory_.take<int>(space.code_count);
  if (ran_out() || find_lowest_images(space, root_.state(), guesses) != kOk) return kOutOfMemory;
  const Status rated = rate_guesses(game_, root_.state(), n, root_.guesses(), ratings);
  if (rated != kOk) return rated;
  int count = 0;
  for (int guess = 0; guess < space.code_count; ++guess) {
    const bool is_hopeful = ratings[guess] < std::numeric_limits<float>::infinity();
    if (is_hopeful && guesses[guess] == guess) guesses[count++] = guess;
  }
  const auto is_worse = [&](int one, int other) {
    return ratings[one] != ratings[other] ? ratings[one] > ratings[other] : one > other;
  };
  std::make_heap(guesses, guesses + count, is_worse);

  open_every_guess(n);
  levels_[n].witness.make_whole();  // Nothing reads the root's.
  result.guess = count > width ? kUnsure : kLost;
  for (int tried = 0; tried < width && count > 0 && !watch_.is_stopped(); ++tried) {
    // Once so many of the best guesses have lost, the order of the rest hardly matters.
    constexpr int kWorthSorting = 256;
    if (tried < kWorthSorting || !is_full) std::pop_heap(guesses, guesses + count, is_worse);
    const int guess = guesses[--count];
    if (!levels_[n].open.has(guess)) continue;
    const int reply = refute_and_close(n, guess);
    if (reply == kNoReply) {
      result.guess = guess;
      break;
    }
    if (rank_ > 0 && advice != nullptr) {
      int* const pair = row_of(advice, result.advice_count++, 2);
      pair[0] = guess;
      pair[1] = reply;
    }
  }
  return status();
}

int mm_settle(const Game* game, const int* codes, const std::int16_t* lies, int size, int questions,
              int width, std::int64_t most_children, std::int64_t memory, Settled* result,
              int* advice) {
  const State state{codes, lies, size};
  if (!is_state(*game, state) || questions < 1 || questions > kMaxEndgame) return kBadInput;
  Endgame endgame(*game, state, questions, memory);
  if (endgame.ran_out()) return kOutOfMemory;
  *result = {};
  endgame.allow(most_children);
  const Status status = endgame.settle(questions, width, *result, advice);
  if (endgame.gave_up()) result->guess = kGaveUp;
  result->children = endgame.children();
  return status;
}
