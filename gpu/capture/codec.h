#pragma once

#include "gpu/capture/records.h"

#include <functional>

// Records as bytes; docs/formats.md describes them. What reads raises Failure::Usage if they are damaged.
namespace gridscope::recorded {

constexpr size_t blobBytes = 1 << 20;

std::string encode(const Record &record);

// How many of these bytes are whole records.
size_t wholeRecordBytes(std::string_view bytes);
// Calls `visit` with each whole record and its bytes.
void decodeAll(std::string_view bytes, const std::function<void(Record &&, std::string_view)> &visit);

std::string compressed(std::string_view bytes);
std::string decompressed(std::string_view bytes, size_t mostBytes);

[[noreturn]] void refuseAsDamaged(const std::string &how);

} // namespace gridscope::recorded
