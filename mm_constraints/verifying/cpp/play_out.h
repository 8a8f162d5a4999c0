// Playing out: a state is lost if every guess is refuted, by a reply whose child is lost.
//
// docs/proof-format.md proves each rule, under the name that it has here. `true` always means
// "shown", so a rule that gives up can fail a good proof, but never pass a bad one. `n` is the
// number of questions left. It falls with each call, which bounds the depth of the recursion.
// A guess is "open" until it is refuted, and a short cut closes many guesses at once.
#pragma once

#include "pairs.h"
#include "rooms.h"
#include "separating.h"
#include "states.h"

template <class Reply>
class PlayOut {
 public:
  PlayOut(const Tables& tables, Scratch& scratch, StopFlag stop)
      : tables_(tables),
        replies_(tables),
        states_(tables, scratch),
        separator_(tables, scratch),
        rooms_(tables, scratch),
        pairs_(tables, scratch),
        stop_(stop),
        costs_(scratch.take<int32_t>(tables.codes)) {
    for (Level& level : levels_) {
      level.kept = scratch.take<int32_t>(tables.codes + 1);
      level.open = {scratch.take<Mask>(tables.blocks())};
      level.closing = {scratch.take<Mask>(tables.blocks())};
    }
  }

  // About how many codes and blocks have been looked at, as a measure of the time spent.
  int64_t steps() const { return steps_; }

  // Closes a node's open guesses until one escapes, and returns that one, or else -1. It ends early
  // when it is stopped or has taken `most_steps`.
  int32_t refute(const Node& node, int64_t most_steps) {
    const int n = std::clamp(node.questions, 1, kMaxQuestions);  // As compiled.py has checked.
    const State state = states_.of(node.lies, n);
    Guesses open = levels_[n].open;
    std::ranges::copy(node.open.blocks, open.blocks.begin());
    rooms_.forget();
    if (node.is_played_out) {
      // Where sets are remembered, they close more guesses than rooms do.
      bool uses_rooms = n > 2 && state.top == 0 && tables_.truth_is_free && !tables_.remembers;
      if (uses_rooms) rooms_.measure(state.all(), stop_);
      close_by_short_cuts(state, n);
    }
    for (int32_t guess = 0; (guess = open.first(guess)) >= 0 && !stop_.is_set();) {
      bool is_shown = node.is_played_out ? has_answer(state, n, guess, node.advice[guess] - 1)
                                         : is_outweighed(state, n, guess);
      if (stop_.is_set()) break;
      if (!is_shown) return guess;
      open.remove(guess);
      if (steps_ >= most_steps) break;
    }
    std::ranges::copy(open.blocks, node.open.blocks.begin());
    return -1;
  }

 private:
  // What belongs to the state at hand that has n questions left.
  struct Level {
    Guesses open;
    int32_t escape = 0;  // The last guess that could not be refuted, which is tried early.

    Guesses closing;                 // The guesses that the core at hand would close.
    Codes kept;                      // The liars that it may keep.
    size_t core_size = 2;            // How many of them to keep at first.
    int64_t lost_cores = 0;          // How many have been found.
    uint64_t failed_cores[64] = {};  // Hashes. A wrong match only skips a short cut.
  };

  // Whether the maker can keep two codes alive through n replies, whatever the guesses.
  bool is_lost(const State& state, int n) {
    // Where a hit ends the game, each question can take one code away.
    if (state.size() < (tables_.hit < 0 ? 2 : n + 2) || stop_.is_set()) return false;
    if (n <= 0 || is_too_heavy(state, n)) return true;
    if (n == 1 && state.top == 0 && tables_.truth_is_free) return !inseparable_among(state).empty();
    int32_t survivor = tables_.guess_of[state.codes[0]];
    if (!is_refuted(state, n, survivor)) return false;
    if (tables_.lies_freely() && state.top >= n) return true;  // Play the survivor first.

    Level& level = levels_[n];
    level.open.add_all(tables_.guesses);
    level.open.remove(survivor);
    close_by_short_cuts(state, n);
    int32_t guess = level.open.has(level.escape) ? level.escape : level.open.first(0);
    for (int32_t lowest = 0; guess >= 0; guess = lowest = level.open.first(lowest)) {
      if (!is_refuted_by_core(state, n, guess) && !is_refuted(state, n, guess)) {
        level.escape = guess;
        return false;
      }
      level.open.remove(guess);
      // Where a lie buys any reply, the short cuts close more than this does.
      if (n > 1 && !tables_.lies_freely()) close_alike(state, n, guess);
    }
    return true;
  }

  // Alike guesses: closes those that get the same true reply as this one from each code.
  void close_alike(const State& state, int n, int32_t guess) {
    std::span<Mask> open = levels_[n].open.blocks;
    for (size_t block = 0; block < open.size(); ++block) {
      Mask alike = open[block];
      for (int32_t code : state.all()) {
        if (alike == 0) break;
        alike &= where(replies_.truths(block, code) == replies_.row(code)[guess]);
      }
      open[block] &= ~alike;
    }
    steps_ += tables_.blocks();
  }

  bool is_refuted(const State& state, int n, int32_t guess) {
    // With one question left, a child of two codes is too heavy, and no other is lost.
    return is_outweighed(state, n, guess) || (n > 1 && has_lost_child(state, n, guess));
  }

  // The same for a guess of a node, with the replies in the order that proofs expect.
  bool has_answer(const State& state, int n, int32_t guess, int advice) {
    if (advice >= 0 && is_lost(states_.child(state, n, guess, advice), n - 1)) return true;
    if (is_refuted_by_core(state, n, guess)) return true;
    rank_by_promise(state, n, guess);
    return has_lost_child(state, n, guess);
  }

  // Tries the replies as they were last ranked.
  bool has_lost_child(const State& state, int n, int32_t guess) {
    for (int tried = 0; tried < tables_.going_on && !stop_.is_set(); ++tried) {
      auto [reply, load] = states_.take_heaviest(n);
      // A reply that is true for no code gives a part of what any other reply gives.
      if (load == 0 && tried > 0 && tables_.lies_are_alike) break;
      State child = states_.child(state, n, guess, reply);
      steps_ += state.size();
      bool finds_sets = n == 2 && state.top == 0 && tables_.truth_is_free && tables_.remembers;
      if (finds_sets ? holds_a_new_set(child) : is_lost(child, n - 1)) return true;
    }
    return false;
  }

  // The volume bound.
  bool is_too_heavy(const State& state, int n) const {
    int64_t total = 0;
    for (int lies = 0; lies <= state.top; ++lies) {
      total += tables_.weights[n][lies] * std::ssize(state.with(lies));
    }
    return total > tables_.capacities[n][state.top];
  }

  bool is_outweighed(const State& state, int n, int32_t guess) {
    steps_ += state.size() + tables_.going_on;
    return states_.weigh(state, n, guess, tables_.weights[n - 1],
                         tables_.capacities[n - 1][state.top]);
  }

  void rank_by_promise(const State& state, int n, int32_t guess) {
    steps_ += state.size() + tables_.going_on;
    states_.weigh(state, n, guess, tables_.promises[n - 1], INT64_MAX);
  }

  Codes inseparable_among(const State& state) {
    steps_ += 4 * tables_.blocks();
    return separator_.find_inseparable(state.all());
  }

  // Called once for each state, when its open guesses have been set.
  void close_by_short_cuts(const State& state, int n) {
    Level& level = levels_[n];
    if (n > 2) std::ranges::fill(level.failed_cores, 0);
    steps_ += 4 * tables_.blocks();
    if (tables_.lies_freely() && state.top == n - 1 && n > 1 && close_by_witness(state, n)) return;
    if (n != 2 || !tables_.truth_is_free) return;
    if (tables_.lies_freely()) {
      for (int32_t liar : state.with(1)) pairs_.close(state, liar, level.open);
      steps_ += state.ends[1] * tables_.blocks() * state.size() / 2;
    }
    rooms_.close_crowded(state.all(), level.open);
    separator_.for_each_known_set(state.all(), [&](Codes set) { close_keeping(set); });
  }

  // Known sets: with n = 2, closes the guesses that get one true reply from an inseparable set.
  void close_keeping(Codes set) {
    std::span<Mask> open = levels_[2].open.blocks;
    for (size_t block = 0; block < open.size(); ++block) {
      if (open[block] != 0) open[block] &= ~replies_.keeping_together(block, set);
    }
    steps_ += tables_.blocks();
  }

  // Whether a child with one question left is inseparable. If so, other guesses close with it.
  bool holds_a_new_set(const State& child) {
    Codes set = inseparable_among(child);
    if (!set.empty()) close_keeping(set);
    return !set.empty();
  }

  // The liars, with a lie less each but for those kept, and without those that `hits` would play.
  State core(const State& state, int n, Codes kept, const Guesses* hits) {
    const State liars = state.liars();
    for (int32_t code : liars.all()) {
      costs_[code] = hits && hits->has(tables_.guess_of[code]) ? INT32_MAX : 1;
    }
    for (int32_t code : kept) costs_[code] = 0;
    steps_ += liars.size();
    return states_.paying(liars, n, [costs = costs_.data()](int32_t code) { return costs[code]; });
  }

  // Cores: refutes a guess with the liars alone. The fewer of them need the reply to be true, the
  // more other guesses close with it.
  bool is_refuted_by_core(const State& state, int n, int32_t guess) {
    // With fewer lies than this, a small core is seldom lost, and it is slow to find that out.
    if (n < 3 || state.top < n - 2 || !tables_.lies_freely()) return false;
    Level& level = levels_[n];
    const State liars = state.liars();
    rank_by_promise(liars, n, guess);
    const int reply = states_.take_heaviest(n).reply;
    size_t count = 0;
    bool hits_a_liar = false;
    for (int32_t code : liars.all()) {
      level.kept[count] = code;
      count += replies_.truth(guess, code) == reply;
      hits_a_liar |= replies_.truth(guess, code) == tables_.hit;
    }
    if (count < 2) return false;
    const Codes together = level.kept.first(count);
    if (int32_t triple[3]; n == 3 && find_triple(together, triple)) {
      find_closing(liars, n, triple, true);
      if (close_by_core(state, n, triple)) return true;
    }
    if (state.top > 1) return close_by_least_core(state, n, together, hits_a_liar);
    find_closing(liars, n, together, true);
    return close_by_core(state, n, together);
  }

  // Finds a code, and two others that it does not tell apart. With two questions left, a core that
  // keeps these three has a witness, so it is quick to decide.
  bool find_triple(Codes codes, int32_t (&triple)[3]) const {
    codes = codes.first(std::min(codes.size(), kTripleAmong));
    for (int32_t keeper : codes) {
      int truths[kTripleAmong];
      for (size_t one = 0; one < codes.size(); ++one) {
        truths[one] = replies_.truth(tables_.guess_of[keeper], codes[one]);
        const size_t other = std::find(truths, truths + one, truths[one]) - truths;
        if (other == one) continue;
        triple[0] = keeper;
        triple[1] = codes[one];
        triple[2] = codes[other];
        return true;
      }
    }
    return false;
  }

  // Keeps more and more of the codes, from about as many as were needed last time.
  bool close_by_least_core(const State& state, int n, Codes together, bool hits_a_liar) {
    Level& level = levels_[n];
    for (size_t size = std::clamp<size_t>(level.core_size, 2, together.size());
         size <= together.size(); ++size) {
      Codes kept = together.first(size);
      uint64_t hash = hits_a_liar;
      for (int32_t code : kept) hash = (hash + code + 1) * kGoldenRatio;
      uint64_t& failed = level.failed_cores[hash >> 58];
      if (failed == hash) continue;
      find_closing(state.liars(), n, kept, hits_a_liar);
      if (level.closing.size() < kFewestClosed) {
        level.core_size = size - 1;
        return false;
      }
      if (close_by_core(state, n, kept)) {
        level.core_size = ++level.lost_cores % kShrinkEvery == 0 ? size - 1 : size;
        return true;
      }
      failed = hash;
    }
    return false;
  }

  // Closes the guesses that `find_closing` has found, if their core is lost.
  bool close_by_core(const State& state, int n, Codes kept) {
    const Level& level = levels_[n];
    const State smaller = core(state, n, kept, tables_.hit < 0 ? nullptr : &level.closing);
    if (!is_lost(smaller, n - 1)) return false;
    level.open.remove_all(level.closing);
    return true;
  }

  // Finds the open guesses that get one true reply from all the kept codes. A guess that hits a
  // liar takes it out of the core, so those are left out unless `may_hit_liars`.
  void find_closing(const State& liars, int n, Codes kept, bool may_hit_liars) {
    const Guesses open = levels_[n].open, closing = levels_[n].closing;
    for (size_t block = 0; block < open.blocks.size(); ++block) {
      closing.blocks[block] = open.blocks[block] & replies_.keeping_together(block, kept);
    }
    if (may_hit_liars || tables_.hit < 0) return;
    for (int32_t code : liars.all()) closing.remove(tables_.guess_of[code]);
  }

  // Witness: leaves open only a keeper and the codes of its witness, if it finds one.
  bool close_by_witness(const State& state, int n) {
    const Guesses spared = levels_[n].closing;
    for (int32_t keeper : state.with(n - 1)) {
      State spent = core(state, n, Codes(&keeper, 1), nullptr);
      int32_t guess = tables_.guess_of[keeper];
      rank_by_promise(spent, n - 1, guess);
      State witness = states_.child(spent, n - 1, guess, states_.take_heaviest(n - 1).reply);
      if (!is_lost(witness, n - 2)) continue;
      spared.clear();
      spared.add(guess);
      for (int32_t code : witness.all()) spared.add(tables_.guess_of[code]);
      levels_[n].open.keep_only(spared);
      return true;
    }
    return false;
  }

  // Among so many codes there is nearly always a triple.
  static constexpr size_t kTripleAmong = 12;
  // A core is harder to show lost than a whole child, which pays only if it closes several guesses.
  static constexpr int kFewestClosed = 10;
  // A core that is too small costs a search, so a smaller one is tried only now and then.
  static constexpr int kShrinkEvery = 8;
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;  // The usual factor for hashing.

  const Tables& tables_;
  Replies<Reply> replies_;
  States<Reply> states_;
  Separator<Reply> separator_;
  Rooms<Reply> rooms_;
  Pairs<Reply> pairs_;
  StopFlag stop_;
  int64_t steps_ = 0;
  std::span<int32_t> costs_;  // What each code pays in the core at hand.
  Level levels_[kMaxQuestions + 1];
};
