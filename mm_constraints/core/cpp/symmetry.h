// Permutations of pegs and colors. core/space.py says why they keep a state's difficulty.
#pragma once

#include <array>

#include "state.h"

// An *item* is a peg or a color, pegs first.
constexpr int kMaxItems = kMaxPegs + kMaxColors;

// The new place of each peg, followed by the new color of each color.
using Permutation = std::array<std::uint8_t, kMaxItems>;

inline int item_count(const Space& space) { return space.pegs + space.colors; }

// Returns a permutation that takes this state, and nearly all its images, to one standard form.
Permutation to_standard_form(const Space& space, const State& state);

void permute(const Space& space, const Permutation& permutation, Codes codes, int* images);

// Gives, for each guess, the lowest guess that a symmetry of the state turns it into.
Status find_lowest_images(const Space& space, const State& state, int* lowest);
