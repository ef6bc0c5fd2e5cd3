#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "lsp/protocol/json.hpp"
#include "lsp/protocol/transport.hpp"

namespace hb::lsp {

/// All that goes to the client, in the order of the calls. Safe from any thread, and no call waits for the client.
class Connection {
 public:
  /// Gets the result, or null if the client answered with an error.
  using OnReply = std::function<void(const Json& result)>;

  explicit Connection(Transport& transport);
  /// Sends what is still waiting.
  ~Connection();

  void notify(std::string_view method, Json params);
  void request(std::string_view method, Json params, OnReply on_reply = {});
  /// Takes the client's reply to one of our requests.
  void accept_reply(const Json& message);

  void answer(const Json& id, Json result);
  void refuse(const Json& id, const RequestError& error);

  /// Waits until all has been sent, unless the client has stopped reading.
  void flush();

 private:
  void send(Json message);
  void write_messages();

  Transport& transport_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> outbox_;
  bool closing_ = false;
  std::int64_t next_id_ = 1;
  std::map<std::int64_t, OnReply> awaited_;
  std::thread writer_;
};

/// A line on standard error, which editors keep as the server's log.
void log_line(std::string_view line);

}  // namespace hb::lsp
