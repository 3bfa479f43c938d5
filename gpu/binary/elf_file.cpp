#include "gpu/binary/elf_file.h"

#include <gelf.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace gridscope {

ElfFile::ElfFile(std::string bytes) : m_bytes(std::move(bytes))
{
    elf_version(EV_CURRENT);
    m_elf = {elf_memory(m_bytes.data(), m_bytes.size()), elf_end};
}

ElfFile ElfFile::ofSections(const std::map<std::string, std::string> &sections)
{
    std::string bytes(sizeof(Elf64_Ehdr), '\0');
    std::string names(1, '\0');
    std::vector<Elf64_Shdr> headers(1);
    const auto add = [&](const std::string &name, const std::string &contents, Elf64_Word type) {
        Elf64_Shdr &header = headers.emplace_back();
        header.sh_name = names.size();
        names.append(name).push_back('\0');
        header.sh_type = type;
        header.sh_offset = bytes.size();
        header.sh_size = contents.size();
        bytes.append(contents).append(-bytes.size() % alignof(Elf64_Shdr), '\0');
    };
    for (const auto &[name, contents] : sections)
        add(name, contents, SHT_PROGBITS);
    add(".shstrtab", names, SHT_STRTAB);

    Elf64_Ehdr file{};
    std::ranges::copy(
        std::array<unsigned char, 7>{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        file.e_ident);
    file.e_version = EV_CURRENT;
    file.e_shoff = bytes.size();
    file.e_shentsize = sizeof(Elf64_Shdr);
    file.e_shnum = headers.size();
    file.e_shstrndx = headers.size() - 1;
    std::memcpy(bytes.data(), &file, sizeof file);
    return ElfFile(
        bytes.append(reinterpret_cast<const char *>(headers.data()), headers.size() * sizeof(Elf64_Shdr)));
}

bool ElfFile::isValid() const
{
    return elf_kind(handle()) == ELF_K_ELF;
}

std::string_view ElfFile::section(std::string_view name) const
{
    size_t names = 0;
    elf_getshdrstrndx(handle(), &names);
    for (Elf_Scn *section = nullptr; (section = elf_nextscn(handle(), section));) {
        GElf_Shdr header{};
        const char *found =
            gelf_getshdr(section, &header) ? elf_strptr(handle(), names, header.sh_name) : nullptr;
        if (const Elf_Data *data = found && name == found ? elf_rawdata(section, nullptr) : nullptr;
            data && data->d_buf)
            return {static_cast<const char *>(data->d_buf), data->d_size};
    }
    return {};
}

std::set<std::string> ElfFile::globalSymbols(bool defined) const
{
    std::set<std::string> names;
    for (Elf_Scn *section = nullptr; (section = elf_nextscn(handle(), section));) {
        GElf_Shdr header{};
        if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
            continue;
        Elf_Data *table = elf_getdata(section, nullptr);
        GElf_Sym symbol{};
        for (int position = 0; gelf_getsym(table, position, &symbol); ++position)
            if (const char *name = elf_strptr(handle(), header.sh_link, symbol.st_name);
                name && (symbol.st_shndx != SHN_UNDEF) == defined &&
                GELF_ST_BIND(symbol.st_info) != STB_LOCAL)
                names.emplace(name,
                              std::string_view(name).substr(0, std::string_view(name).find('@')).size());
    }
    return names;
}

} // namespace gridscope
