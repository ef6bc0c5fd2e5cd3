#pragma once

#include <string_view>
#include <vector>

#include "cli/output.hpp"
#include "cli/session.hpp"

namespace hb::cli {

/// A game between the user and the engine, which reports to standard output.
class Match {
 public:
  Match(Session& session, Position start, Player user, Player first);

  /// Lets the engine move if it is its turn, then shows the board, or who has won.
  void go_on();
  bool is_over() const { return over_; }
  bool ran_out_of_budget() const { return ran_out_; }

  // These throw Failure or OutOfBudget, and then change nothing.
  void cut_edge(std::string_view number);
  void undo();
  void hint();
  void show_value();
  void show_board();

 private:
  Ordinal edge_named(std::string_view text, Budget& budget);
  void make_cut(const Ordinal& edge, Budget& budget);
  void move_engine();

  Session& session_;
  const Painter paint_{stdout};
  Position position_;
  Player user_;
  Player to_move_;
  std::vector<Position> before_user_cuts_;
  bool over_ = false;
  bool ran_out_ = false;
};

}  // namespace hb::cli
