#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hb::lsp {

/// Room for the largest source file, escaped as JSON.
inline constexpr std::size_t kMaxMessageBytes = std::size_t{1} << 30;

/// The input is no sequence of messages, so that nothing more can be read from it.
class FramingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Carries whole messages. One thread receives, and one other sends.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Empty at the end of input. Throws FramingError.
  virtual std::optional<std::string> receive() = 0;
  virtual void send(std::string_view message) = 0;
};

/// Messages in a stream of bytes, each after its Content-Length header.
class FramedTransport : public Transport {
 public:
  /// Waits for some bytes, and returns how many came: 0 at the end.
  using Read = std::function<std::size_t(char* buffer, std::size_t capacity)>;
  using Write = std::function<void(std::string_view bytes)>;

  FramedTransport(Read read, Write write);

  std::optional<std::string> receive() override;
  void send(std::string_view message) override;

 private:
  bool refill();
  std::optional<std::string> read_header_line();
  std::optional<std::size_t> read_length();

  Read read_;
  Write write_;
  std::string buffer_;
  std::string_view unread_;
};

}  // namespace hb::lsp
