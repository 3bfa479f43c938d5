#include "gpu/binary/fatbin.h"

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>

namespace gridscope {

namespace {

struct FatbinHeader {
    uint32_t magic;
    uint16_t version;
    uint16_t headerBytes;
    uint64_t contentBytes;
};

struct ImageHeader {
    uint16_t kind;
    uint16_t version;
    uint32_t headerBytes;
    uint64_t contentBytes;
    uint32_t compressedBytes;
    uint32_t optionsOffset;
    uint32_t isaVersion;
    uint32_t architecture;
};

constexpr uint32_t fatbinMagic = 0xba55ed50;
constexpr uint16_t ptxKind = 1;

// Takes a header and its contents off the front.
template <class Header>
std::optional<std::pair<Header, std::string_view>> takePart(std::string_view &bytes)
{
    Header header{};
    if (bytes.size() < sizeof header)
        return {};
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.headerBytes < sizeof header || header.headerBytes > bytes.size())
        return {};
    const std::string_view contents = bytes.substr(header.headerBytes, header.contentBytes);
    bytes.remove_prefix(header.headerBytes + contents.size());
    return std::pair(header, contents);
}

} // namespace

std::vector<std::string_view> ptxInFatbins(std::string_view bytes, int architecture)
{
    std::vector<std::string_view> chosen;
    // The linker may have put zeros between them.
    while (bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size())), !bytes.empty()) {
        auto fatbin = takePart<FatbinHeader>(bytes);
        if (!fatbin || fatbin->first.magic != fatbinMagic)
            break;
        std::map<int, std::string_view> texts;
        while (const auto image = takePart<ImageHeader>(fatbin->second))
            if (const auto &[header, text] = *image; header.kind == ptxKind && header.compressedBytes == 0)
                texts[int(header.architecture)] = text.substr(0, text.find('\0'));
        if (const auto newer = texts.upper_bound(architecture); !texts.empty())
            chosen.push_back((newer == texts.begin() ? newer : std::prev(newer))->second);
    }
    return chosen;
}

std::string_view fatbinAt(const void *start)
{
    FatbinHeader header{};
    std::memcpy(&header, start, sizeof header);
    return {static_cast<const char *>(start), header.headerBytes + header.contentBytes};
}

} // namespace gridscope
