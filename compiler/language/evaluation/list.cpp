#include "language/evaluation/list.hpp"

#include <absl/hash/hash.h>

#include <limits>

#include "game/encoding.hpp"
#include "game/short/encoding.hpp"
#include "language/evaluation/interpreter.hpp"
#include "support/deep.hpp"

namespace hb {
namespace {

/// Enough that reading a short list again costs nothing, and few enough that a long one is never held whole.
constexpr std::uint64_t kItemsKept = 1 << 14;

void add_value_identity(Context& context, const Value& value, std::string& bytes) {
  encode_count(value.rest().id(), bytes);
  const std::optional<std::int64_t> numerator = value.dyadic_part().small_numerator();
  if (value.is_short() && numerator) {
    encode_count(std::uint64_t{value.dyadic_part().exponent()} + 1, bytes);
    encode_count(static_cast<std::uint64_t>(*numerator), bytes);
    return;
  }
  encode_count(0, bytes);
  bytes += Digest::of(encode_value(context, value.number_part())).bytes();
  value.nimber_limit().encode(bytes);
}

}  // namespace

void Queued::release(const Queued* object) noexcept {
  static thread_local const Queued* waiting = nullptr;
  static thread_local bool releasing = false;
  object->next_ = std::exchange(waiting, object);
  if (std::exchange(releasing, true)) return;
  while (waiting != nullptr) delete std::exchange(waiting, waiting->next_);
  releasing = false;
}

Datum Item::force(Interpreter& interpreter) const {
  if (const Datum* datum = std::get_if<Datum>(&content_)) return *datum;
  Deferred& deferred = *std::get<std::shared_ptr<Deferred>>(content_);
  if (deferred.ready.load(std::memory_order_acquire)) return *deferred.datum;
  const Interpreter::Nested nested(interpreter, deferred);
  Datum datum = interpreter.evaluate(deferred.node, deferred.scope);
  if (!deferred.claimed.exchange(true)) {
    deferred.datum = datum;
    deferred.ready.store(true, std::memory_order_release);
  }
  return datum;
}

const Closure* Item::closure() const {
  const auto* deferred = std::get_if<std::shared_ptr<Deferred>>(&content_);
  return deferred == nullptr ? nullptr : deferred->get();
}

void Identity::add(Interpreter& interpreter, const Datum& datum) {
  bytes += static_cast<char>(datum.type());
  switch (datum.type()) {
    case Type::Position:
      bytes += datum.position()->digest().bytes();
      appearance = absl::Hash<std::pair<std::uint64_t, std::uint64_t>>()({appearance, datum.position()->appearance()});
      return;
    case Type::Game:
      return add_value_identity(interpreter.context(), interpreter.value_of(datum), bytes);
    case Type::Bool:
      return encode_count(datum.truth() ? 1 : 0, bytes);
    case Type::Outcome:
      return encode_count(static_cast<std::uint64_t>(datum.outcome()), bytes);
    case Type::List:
      return deep([&] { datum.list()->add_identity(interpreter, *this); });
    case Type::String:
      encode_count(datum.text().size(), bytes);
      bytes += datum.text();
  }
}

void List::add_identity(Interpreter& interpreter, Identity& identity) const {
  std::unique_lock lock(mutex_);
  if (!identity_) {
    lock.unlock();
    Identity own;
    identify(interpreter, own);
    const Digest digest = Digest::of(own.bytes);
    lock.lock();
    identity_ = {digest, own.appearance};
  }
  identity.bytes += identity_->first.bytes();
  identity.appearance = absl::Hash<std::pair<std::uint64_t, std::uint64_t>>()({identity.appearance, identity_->second});
}

std::optional<Item> StreamedList::read(Interpreter& interpreter, ListPlace& place) const {
  std::shared_ptr<ItemSource> source = std::move(place.source);
  {
    const std::lock_guard lock(mutex_);
    if (place.index < kept_.size()) return kept_[place.index];
    if (length_ && place.index >= *length_) return std::nullopt;
    if (!source) {
      place.source_index = frontier_ ? kept_.size() : 0;
      source = std::move(frontier_);
    }
  }
  if (!source) source = open();
  while (true) {
    interpreter.budget().poll();
    std::optional<Item> item = deep([&] { return source->next(interpreter); });
    const std::lock_guard lock(mutex_);
    if (!item) {
      length_ = place.source_index;
      return std::nullopt;
    }
    const bool keeps = place.source_index == kept_.size() && kept_.size() < place.items_to_keep;
    if (keeps) {
      kept_.push_back(*item);
      frontier_ = nullptr;
    }
    if (place.source_index++ < place.index) continue;
    (keeps ? frontier_ : place.source) = std::move(source);
    return item;
  }
}

Dyadic StreamedList::length(Interpreter& interpreter) const {
  ListPlace place{.index = std::numeric_limits<std::uint64_t>::max()};
  read(interpreter, place);
  const std::lock_guard lock(mutex_);
  return *length_;
}

std::optional<Item> StreamedList::at(Interpreter& interpreter, const Dyadic& index) const {
  const auto wanted = static_cast<std::uint64_t>(index.to_int64().value_or(std::numeric_limits<std::int64_t>::max()));
  constexpr std::uint64_t kMostKeptForIndexing = 1 << 20;
  ListPlace place{.index = wanted, .items_to_keep = kMostKeptForIndexing};
  return read(interpreter, place);
}

ListReader::ListReader(ListPtr list) : list_(std::move(list)) {
  place_.items_to_keep = list_.use_count() == 1 ? 0 : kItemsKept;
}

std::optional<Item> ListReader::next_item(Interpreter& interpreter) {
  interpreter.budget().poll();
  std::optional<Item> item = list_->read(interpreter, place_);
  if (item) ++place_.index;
  return item;
}

std::optional<Datum> ListReader::next(Interpreter& interpreter) {
  const std::optional<Item> item = next_item(interpreter);
  return item ? std::optional(item->force(interpreter)) : std::nullopt;
}

}  // namespace hb
