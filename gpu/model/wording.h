#pragma once

#include <fmt/format.h>
#include <string>

namespace gridscope {

// The folders of gpu/ have no Qt, so the program lends them its translator. Without one, texts stay in
// English.
using Translator = std::string (*)(const std::string &english);
inline Translator translator = nullptr;

inline std::string translated(const std::string &english)
{
    return translator ? translator(english) : english;
}

// fmt::format, in the interface's language. resources/translations/update.py collects its texts.
template <class... Args>
std::string say(fmt::format_string<Args...> text, Args &&...args)
{
#if FMT_VERSION >= 100000
    const fmt::string_view english = text.get();
#else
    const fmt::string_view english = text;
#endif
    return fmt::vformat(translated({english.data(), english.size()}), fmt::make_format_args(args...));
}

} // namespace gridscope
