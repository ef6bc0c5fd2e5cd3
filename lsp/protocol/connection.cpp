#include "lsp/protocol/connection.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

namespace hb::lsp {
namespace {

Json call_of(std::string_view method, Json params) {
  Json message = {{"method", method}};
  if (!params.is_null()) message["params"] = std::move(params);
  return message;
}

}  // namespace

Connection::Connection(Transport& transport) : transport_(transport), writer_([this] { write_messages(); }) {}

Connection::~Connection() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  writer_.join();
}

void Connection::notify(std::string_view method, Json params) { send(call_of(method, std::move(params))); }

void Connection::request(std::string_view method, Json params, OnReply on_reply) {
  Json message = call_of(method, std::move(params));
  {
    const std::lock_guard lock(mutex_);
    if (on_reply) awaited_[next_id_] = std::move(on_reply);
    message["id"] = next_id_++;
  }
  send(std::move(message));
}

void Connection::accept_reply(const Json& message) {
  const Json& id = field(message, "/id");
  if (!id.is_number_integer()) return;
  std::unique_lock lock(mutex_);
  const auto awaited = awaited_.extract(id.get<std::int64_t>());
  lock.unlock();
  if (awaited) awaited.mapped()(field(message, "/result"));
}

void Connection::answer(const Json& id, Json result) {
  Json message = {{"id", id}};
  message["result"] = std::move(result);
  send(std::move(message));
}

void Connection::refuse(const Json& id, const RequestError& error) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(error.code())}, {"message", error.what()}}}});
}

void Connection::flush() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(5), [this] { return outbox_.empty(); });
}

void Connection::send(Json message) {
  message["jsonrpc"] = "2.0";
  std::string text = dump_message(message);
  {
    const std::lock_guard lock(mutex_);
    outbox_.push_back(std::move(text));
  }
  changed_.notify_all();
}

void Connection::write_messages() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !outbox_.empty(); });
    if (outbox_.empty()) return;
    const std::string text = std::move(outbox_.front());
    lock.unlock();
    transport_.send(text);
    lock.lock();
    outbox_.pop_front();
    if (outbox_.empty()) changed_.notify_all();
  }
}

void log_line(std::string_view line) { std::fputs(fmt::format("hbush-lsp: {}\n", line).c_str(), stderr); }

}  // namespace hb::lsp
