#include "lsp/protocol/transport.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "grammar/diagnostic.hpp"

namespace hb::lsp {
namespace {

constexpr std::size_t kReadBytes = std::size_t{1} << 16;
constexpr std::size_t kMaxHeaderBytes = 4096;
constexpr std::string_view kLengthHeader = "content-length:";

std::size_t parse_length(std::string digits) {
  absl::StripAsciiWhitespace(&digits);
  std::uint64_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    throw FramingError(fmt::format("Content-Length is `{}`, which is not a number of bytes", excerpt(digits)));
  }
  if (error != std::errc() || length > kMaxMessageBytes) {
    throw FramingError(fmt::format("a message is too large: its Content-Length is {} bytes, and the limit is {}",
                                   excerpt(digits), kMaxMessageBytes));
  }
  return length;
}

}  // namespace

FramedTransport::FramedTransport(Read read, Write write)
    : read_(std::move(read)), write_(std::move(write)), buffer_(kReadBytes, '\0') {}

bool FramedTransport::refill() {
  if (unread_.empty()) unread_ = {buffer_.data(), read_(buffer_.data(), buffer_.size())};
  return !unread_.empty();
}

std::optional<std::string> FramedTransport::read_header_line() {
  std::string line;
  while (refill()) {
    const char next = unread_.front();
    unread_.remove_prefix(1);
    if (next == '\n') return line;
    if (next != '\r') line += absl::ascii_tolower(static_cast<unsigned char>(next));
    if (line.size() > kMaxHeaderBytes) {
      throw FramingError(fmt::format("a header is longer than the limit of {} bytes", kMaxHeaderBytes));
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> FramedTransport::read_length() {
  std::optional<std::size_t> length;
  bool has_headers = false;
  while (const std::optional<std::string> line = read_header_line()) {
    if (line->empty() && length) return length;
    if (line->empty() && has_headers) throw FramingError("a message has no Content-Length header");
    if (line->starts_with(kLengthHeader)) length = parse_length(line->substr(kLengthHeader.size()));
    has_headers = !line->empty();
  }
  return std::nullopt;
}

std::optional<std::string> FramedTransport::receive() {
  const std::optional<std::size_t> length = read_length();
  if (!length) return std::nullopt;
  // The body grows as it arrives, since its length is only a claim.
  std::string body;
  while (body.size() < *length) {
    if (!refill())
      throw FramingError(fmt::format("the input ended {} bytes into a message of {}", body.size(), *length));
    const std::size_t taken = std::min(unread_.size(), *length - body.size());
    body += unread_.substr(0, taken);
    unread_.remove_prefix(taken);
  }
  return body;
}

void FramedTransport::send(std::string_view message) {
  write_(fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message));
}

}  // namespace hb::lsp
