// Rules as routines of one Program, for a lister to run.
#pragma once

#include <cmath>
#include <memory>

#include "notation/program.hpp"
#include "notation/sieve.hpp"
#include "rules/solutions.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

class CompiledRules {
 protected:
  using Register = Program::Register;

  struct CompiledLoop {
    Program::Entry routine = 0;
    Register first = 0;
    Register last = 0;
  };
  // One move, from the cells of a line.
  struct CompiledMove {
    Program::Entry routine = 0;
    std::vector<Register> targets{};
    std::optional<CompiledLoop> congruence{};  // of the last pile
  };
  struct CompiledFamily {
    const Targets* moves = nullptr;
    std::vector<CompiledLoop> loops{};
    Program::Entry routine = 0;
    std::vector<Register> targets{};  // the piles of each part in turn
    // Of the innermost loop. It has at most one of these four.
    std::optional<Sieve> sieve{};
    Pile residues = 1;
    std::optional<CompiledLoop> congruence{};  // its registers have the residue and the modulus
    std::optional<CompiledLoop> multiple{};    // its first register has what a turn must divide

    std::optional<CompiledMove> along{};
    std::shared_ptr<KnownMoves> known{};  // If it has them, the loops are seldom run.
    double next_box_trial = INFINITY;     // of the pairs (k,l), how many make it worth trying boxes
  };

  explicit CompiledRules(std::shared_ptr<const TargetRules> rules);
  CompiledMove compiled_along(const Targets& moves);

  std::shared_ptr<const TargetRules> rules_;
  int piles_;
  Program program_;
  Program::Entry domain_ = 0;
  Program::Entry may_move_ = 0;
  std::vector<CompiledFamily> families_;

 private:
  void require(const Formula& condition, std::span<const Register> piles);
  void require_position(std::span<const Register> piles);
  void require_freedom_to_move();
  void require_condition(const Targets& moves, CompiledFamily& family);
  std::vector<Register> compiled_targets(const Targets& moves);
  std::optional<CompiledLoop> compiled_congruence(const Targets& moves, int variable);
  CompiledFamily compiled(const Targets& moves);
};

}  // namespace grundy
