#include "lsp/server.hpp"

#include <fmt/format.h>

#include <chrono>
#include <new>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "lsp/session.hpp"

namespace hb::lsp {
namespace {

/// The lifecycle: sorts messages by kind, and passes on those that come between `initialize` and `shutdown`.
class Server {
 public:
  explicit Server(Transport& transport) : transport_(transport), connection_(transport) {}

  int run();

 private:
  void take(std::string text);
  void take_request(Json id, const std::string& method, Json params);

  Transport& transport_;
  Connection connection_;
  std::optional<Session> session_;
  bool shut_down_ = false;
  bool exiting_ = false;
};

int Server::run() {
  int status = 1;
  try {
    while (!exiting_) {
      std::optional<std::string> text = transport_.receive();
      if (!text) break;
      take(std::move(*text));
    }
    if (shut_down_) status = 0;
  } catch (const FramingError& error) {
    log_line(error.what());
  } catch (const std::bad_alloc&) {
    log_line("there is not enough memory for a message from the editor");
  }
  if (session_ && !shut_down_) session_->finish();
  connection_.flush();
  return status;
}

void Server::take(std::string text) {
  Json id;
  try {
    // What stands for a stray byte must be one column wide, or later edits of its line would miss.
    const bool counts_bytes = session_ && session_->client().columns == ColumnUnit::Bytes;
    Json message = parse_message(std::move(text), counts_bytes ? "?" : "\uFFFD");
    if (const Json& given = field(message, "/id"); given.is_number() || given.is_string()) id = given;
    const Json& method = field(message, "/method");
    if (method.is_null() && (message.contains("result") || message.contains("error"))) {
      return connection_.accept_reply(message);
    }
    if (!method.is_string() || field(message, "/id") != id) {
      throw RequestError(ErrorCode::InvalidRequest, "a message needs a method, and an id that is a number or a string");
    }
    if (!id.is_null()) return take_request(id, method, std::move(message["params"]));
    exiting_ = method == "exit";
    if (session_ && !shut_down_) session_->take_notification(method, field(message, "/params"));
  } catch (const RequestError& error) {
    connection_.refuse(id, error);
  }
}

void Server::take_request(Json id, const std::string& method, Json params) {
  if (shut_down_) throw RequestError(ErrorCode::InvalidRequest, "the server has been shut down");
  if (method == "initialize") {
    if (session_) throw RequestError(ErrorCode::InvalidRequest, "the server is already initialized");
    session_.emplace(connection_, params);
    return connection_.answer(id, session_->description());
  }
  if (!session_) throw RequestError(ErrorCode::ServerNotInitialized, "the first request must be `initialize`");
  if (method != "shutdown") return session_->take_request(std::move(id), method, std::move(params));
  session_->finish();
  shut_down_ = true;
  connection_.answer(id, nullptr);
}

}  // namespace

void serve(Transport& transport, const std::function<void(int)>& on_exit) {
  Server server(transport);
  on_exit(server.run());
}

}  // namespace hb::lsp
