#include "gpu/capture/codec.h"

#include "gpu/capture/keys.h"
#include "gpu/io/digest.h"

#include <zstd.h>

#include <cstring>

namespace gridscope::recorded {

namespace {

struct Header {
    uint64_t checksum = 0; // of the rest of the header, and the payload
    uint32_t payloadBytes = 0;
    uint16_t type = 0;
    uint16_t isCompressed = 0;
};

constexpr size_t smallestCompressed = 256;
constexpr size_t largestPayload = 256 << 20;

template <class T>
std::string_view bytesOf(const T &value)
{
    return {reinterpret_cast<const char *>(&value), sizeof value};
}

template <size_t Type = 0>
std::optional<Record> recordOf(const Header &header, std::string_view payload)
{
    if constexpr (Type == std::variant_size_v<Record>) {
        return {}; // one that a later release added
    } else {
        using T = std::variant_alternative_t<Type, Record>;
        if (header.type != Type)
            return recordOf<Type + 1>(header, payload);
        T record;
        if constexpr (std::is_same_v<T, Blob>) {
            if (payload.size() < sizeof record.id)
                refuseAsDamaged("a record is too short");
            std::memcpy(&record.id, payload.data(), sizeof record.id);
            record.compressed = payload.substr(sizeof record.id);
        } else if constexpr (std::is_same_v<T, Output>) {
            record = {payload.starts_with('2') ? Output::Errors : Output::Standard,
                      std::string(payload.substr(!payload.empty()))};
        } else {
            readInto(record, Json::parse(header.isCompressed ? decompressed(payload, largestPayload)
                                                             : std::string(payload)));
        }
        return record;
    }
}

std::optional<Header> headerOfWholeRecord(std::string_view bytes)
{
    Header header;
    if (bytes.size() < sizeof header)
        return {};
    std::memcpy(&header, bytes.data(), sizeof header);
    return bytes.size() - sizeof header >= header.payloadBytes ? std::optional(header) : std::nullopt;
}

} // namespace

void refuseAsDamaged(const std::string &how)
{
    raise(Failure::Usage, "The capture is damaged: {}.", how);
}

std::string compressed(std::string_view bytes)
{
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

std::string decompressed(std::string_view bytes, size_t mostBytes)
{
    const uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    std::string plain(size <= mostBytes ? size : 0, '\0');
    if (size > mostBytes || ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size()) != size)
        refuseAsDamaged("some data does not unpack");
    return plain;
}

std::string encode(const Record &record)
{
    Header header{.type = uint16_t(record.index())};
    std::string payload;
    std::visit(
        [&]<class T>(const T &content) {
            if constexpr (std::is_same_v<T, Blob>) {
                payload.append(bytesOf(content.id)).append(content.compressed);
            } else if constexpr (std::is_same_v<T, Output>) { // any bytes, which JSON could not hold
                payload = (content.stream == Output::Errors ? '2' : '1') + content.text;
            } else {
                payload = toText(jsonOf(content));
                header.isCompressed = payload.size() >= smallestCompressed;
            }
        },
        record);
    if (header.isCompressed)
        payload = compressed(payload);
    header.payloadBytes = uint32_t(payload.size());
    std::string bytes = std::string(bytesOf(header)).append(payload);
    header.checksum = checksumOf(std::string_view(bytes).substr(sizeof header.checksum));
    return bytes.replace(0, sizeof header, bytesOf(header));
}

size_t wholeRecordBytes(std::string_view bytes)
{
    size_t whole = 0;
    while (const auto header = headerOfWholeRecord(bytes.substr(whole)))
        whole += sizeof(Header) + header->payloadBytes;
    return whole;
}

void decodeAll(std::string_view bytes, const std::function<void(Record &&, std::string_view)> &visit)
{
    while (const auto header = headerOfWholeRecord(bytes)) {
        const std::string_view own = bytes.substr(0, sizeof(Header) + header->payloadBytes);
        bytes.remove_prefix(own.size());
        if (checksumOf(own.substr(sizeof header->checksum)) != header->checksum)
            refuseAsDamaged("a record's checksum is wrong");
        std::optional<Record> record;
        try {
            record = recordOf(*header, own.substr(sizeof(Header)));
        } catch (const Json::exception &error) {
            refuseAsDamaged(error.what());
        }
        if (record)
            visit(std::move(*record), own);
    }
}

} // namespace gridscope::recorded
