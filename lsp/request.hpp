#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lsp/capabilities.hpp"
#include "lsp/places.hpp"
#include "lsp/protocol/connection.hpp"
#include "lsp/solving/scheduler.hpp"

namespace hb::lsp {

/// What a handler has to work with: the workspace as it was when the request arrived, and a budget that ends if the
/// request is cancelled. A handler may throw RequestError, Failure, EvaluationError or OutOfBudget.
class Request {
 public:
  struct Services {
    const Capabilities& client;
    Connection& connection;
    Scheduler& scheduler;
  };
  struct StatementPosition {
    std::size_t statement;
    Position position;
  };

  Request(const Services& services, SnapshotPtr snapshot, const Json& params, Budget& budget);

  const Json& params() const { return params_; }
  Budget& budget() const { return budget_; }
  const Snapshot& snapshot() const { return *snapshot_; }
  const Settings& settings() const { return snapshot_->settings; }
  const Capabilities& client() const { return services_.client; }
  const Services& services() const { return services_; }
  Scheduler& scheduler() const { return services_.scheduler; }

  /// One engine serves the whole request.
  Engine& engine() const { return *engine_; }
  Evaluator& evaluator() const { return engine_->evaluator; }
  Solver& solver() const { return engine_->solver; }

  /// That of `params.textDocument.uri`. One that is not open is read from the disk.
  const Document& document();
  const Module& module() { return *document().module(); }
  /// That of `params.position`.
  std::uint32_t offset();
  /// That of `params.range`, or else the whole text.
  Span span();
  /// The statements that touch `span()`.
  std::vector<std::size_t> statements();
  /// What the statement at `offset`, or else on its line, builds, if that is a position. It is not solved.
  std::optional<StatementPosition> position_at(std::uint32_t offset);

  const Places& places() const { return places_; }
  Json range_of(Span span);
  /// A Location for where an edge was written, or null.
  Json location_of(Origin origin);

 private:
  Services services_;
  SnapshotPtr snapshot_;
  const Json& params_;
  Budget& budget_;
  EnginePtr engine_;
  Places places_;
  DocumentPtr document_;
};

/// The statement that touches `offset`, or else one on its line.
std::optional<std::size_t> statement_near(const Module& module, std::uint32_t offset);

/// The requests that the server answers. Each runs on a thread of its own.
class Registry {
 public:
  using Handler = std::function<Json(Request&)>;
  struct Entry {
    Handler handler;
    Pace pace;
    bool is_timed;
  };

  /// A request that may search for seconds should be Slow. Only then does the timeout apply to it.
  void add(std::string method, Handler handler, Pace pace = Pace::Quick);
  /// A Slow request that runs until it is done or cancelled.
  void add_untimed(std::string method, Handler handler);
  /// Adds a member, given as JSON text, to the server's capabilities.
  void offer(std::string capability, std::string json = "true");

  const Entry* find(const std::string& method) const;
  Json capabilities() const;

 private:
  std::map<std::string, Entry> entries_;
  std::map<std::string, std::string> offers_;
};

}  // namespace hb::lsp
