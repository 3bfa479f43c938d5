#include "gpu/source/macros.h"

#include "gpu/source/expression.h"
#include "gpu/source/lexer.h"
#include <algorithm>

namespace gridscope {

namespace {

std::string substituted(std::string_view body, const std::vector<std::string> &parameters,
                        const std::vector<std::string_view> &arguments)
{
    std::string text;
    const char *copied = body.data();
    for (const Token &token : tokenize(body))
        if (const auto position = size_t(std::ranges::find(parameters, token.text) - parameters.begin());
            position < std::min(parameters.size(), arguments.size())) {
            refuseLongText(text.append(copied, token.text.data()).append(arguments[position]));
            copied = token.text.data() + token.text.size();
        }
    return text.append(copied, body.data() + body.size());
}

} // namespace

void Macros::read(std::string_view directive)
{
    const std::vector<Token> words = tokenize(directive.substr(1));
    if (words.size() < 4 || words[0] != "define")
        return;
    Macro macro;
    size_t body = 2;
    if (words[2] == "(" && words[2].text.data() == words[1].text.data() + words[1].text.size()) {
        macro.parameters.emplace();
        for (; words[body].kind != Token::End && words[body - 1] != ")"; ++body)
            if (words[body].kind == Token::Name)
                macro.parameters->emplace_back(words[body].text);
    }
    if (words[body].kind != Token::End)
        macro.body = textBetween(words[body], words[words.size() - 2]);
    std::erase(macro.body, '\\');
    m_macros[std::string(words[1].text)] = std::move(macro);
}

std::string Macros::expand(std::string_view written) const
{
    constexpr int mostRounds = 16; // ends macros that name themselves
    std::string text(written);
    for (int round = 0; round < mostRounds; ++round) {
        refuseLongText(text);
        const std::vector<Token> tokens = tokenize(text);
        std::string next;
        const char *copied = text.data();
        for (size_t at = 0; at < tokens.size(); ++at) {
            const auto found = m_macros.find(tokens[at].text);
            if (found == m_macros.end() || (found->second.parameters && tokens[at + 1] != "("))
                continue;
            const auto &[parameters, body] = found->second;
            next.append(copied, tokens[at].text.data());
            if (parameters) {
                const size_t open = at + 1;
                at = closingBracket(tokens, open);
                const std::string_view call = textBetween(tokens[open], tokens[at]);
                next += substituted(body, *parameters, splitAtCommas(call.substr(1, call.size() - 2)));
            } else {
                next += body;
            }
            refuseLongText(next);
            copied = tokens[at].text.data() + tokens[at].text.size();
        }
        if (copied == text.data())
            break;
        text = next + copied;
    }
    return text;
}

} // namespace gridscope
