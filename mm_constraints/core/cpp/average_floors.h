// Lower bounds on a total, or *floors*, that follow from the number of secrets in a position S.
//
// A total is the sum over d of the secrets that are unfinished after d guesses. The first
// terms of that sum have the floor in average_table.h. For the later ones, let B be the most
// replies other than the hit that any guess gets. Then d guesses finish at most
// K(d) = 1 + B K(d - 1) secrets, with K(0) = 0 under goal `guess` and 1 under `identify`. So at
// least |S| - K(d) are unfinished. Under `identify` there is one more if there is any, since one of
// the K(d) places then holds several secrets and finishes none.
#pragma once

#include <algorithm>

#include "average.h"
#include "memory.h"

using Total = std::int64_t;  // Wide enough for a sum in which every part is kNever.

// Every guess that is tried drops a secret, so more turns than secrets change nothing.
inline int useful_turns(int size, int turns) { return std::min(size, turns); }

class SizeFloors {
 public:
  SizeFloors(const AverageGame& game, int most_codes, Memory& memory)
      : identify_(game.identify != 0),
        branches_(game.branches),
        most_codes_(most_codes),
        capacities_(memory.take<int>(most_codes + 1)),
        charges_(memory.take<int>(most_codes + 1)) {
    if (memory.ran_out()) return;
    const int unasked = identify_ ? 1 : 0;
    capacities_[0] = unasked;
    for (int turns = 1; turns <= most_codes; ++turns) {
      const Total capacity = 1 + Total{branches_} * capacities_[turns - 1];
      capacities_[turns] = static_cast<int>(std::min<Total>(most_codes, capacity));
    }
    for (int size = 0; size <= most_codes; ++size) {
      const int charged = identify_ ? 2 : 3;
      Total charge = Total{charged} * size;
      for (int turns = charged; turns < size && capacities_[turns] < size; ++turns) {
        charge += size - capacities_[turns] + unasked;
      }
      charges_[size] = static_cast<int>(charge);
    }
  }

  // The most secrets that so many guesses can finish.
  int capacity(int turns) const { return capacities_[useful_turns(most_codes_, turns)]; }

  // The most that any guess can save.
  int ideal_saving(int size) const {
    if (identify_) return size <= branches_ + 1 ? size : branches_;
    return std::min(size, branches_ + 1) + 1;
  }

  // The floor if the next guess saves at most so much. It is exact for one or two secrets.
  int floor(int size, int saving = kNever) const {
    if (size == 1) return identify_ ? 0 : 1;
    return charges_[size] - std::min(saving, ideal_saving(size));
  }

 private:
  bool identify_;
  int branches_, most_codes_;
  int* capacities_;
  int* charges_;
};
