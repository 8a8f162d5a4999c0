// The guesses that are still *open* in a position: nothing has refuted them yet.
#pragma once

#include "root.h"

class GuessSet {
 public:
  void take_memory(int guess_count, Memory& memory) {
    guess_count_ = guess_count;
    words_ = memory.take<Bits>(padded_words(guess_count));
  }

  // Words come in runs of eight, so that 512 guesses can be handled as one vector.
  static constexpr int kRun = 8;
  static int padded_words(int guess_count) { return (blocks_for(guess_count) + kRun - 1) & -kRun; }

  int word_count() const { return blocks_for(guess_count_); }
  Bits* words() { return words_; }

  void fill() {
    std::fill_n(words_, padded_words(guess_count_), 0);
    std::fill_n(words_, word_count(), ~Bits{0});
    words_[word_count() - 1] = first_lanes(guess_count_ - (word_count() - 1) * kLanes);
  }

  bool has(int guess) const { return (words_[guess / kLanes] >> guess % kLanes & 1) != 0; }
  void add(int guess) { words_[guess / kLanes] |= Bits{1} << guess % kLanes; }
  void remove(int guess) { words_[guess / kLanes] &= ~(Bits{1} << guess % kLanes); }

  // Returns the lowest guess, or -1. There must be none in the words before that of `from`.
  int lowest(int from) const {
    for (int word = from / kLanes; word < word_count(); ++word) {
      if (words_[word] != 0) return word * kLanes + first_lane(words_[word]);
    }
    return -1;
  }

  // Removes the guesses to which all these codes give one reply. See Root::replies_of.
  void remove_where_alike(const Bytes* const* rows, int count) {
    for (int word = 0; word < word_count(); ++word) {
      if (words_[word] == 0) continue;
      Bytes differences{};
      for (int row = 1; row < count; ++row) differences |= rows[row][word] ^ rows[0][word];
      words_[word] &= as_bits(differences != 0);
    }
  }

  // Removes the guesses that get the same reply as `guess` from each of these codes.
  void remove_twins(int guess, std::span<const int> places, Root& root, GuessSet& twins) {
    std::copy_n(words_, word_count(), twins.words_);
    for (const int place : places) {
      const Bytes* row = nullptr;
      root.replies_of({&place, 1}, &row);
      const Reply truth = row[guess / kLanes][guess % kLanes];
      for (int word = 0; word < word_count(); ++word) {
        if (twins.words_[word] != 0) twins.words_[word] &= as_bits(row[word] == truth);
      }
    }
    for (int word = 0; word < word_count(); ++word) words_[word] &= ~twins.words_[word];
  }

 private:
  Bits* words_ = nullptr;
  int guess_count_ = 0;
};
