#pragma once

#include <QRegularExpression>
#include <QString>

namespace gridscope {

inline QString qs(const std::string &text)
{
    return QString::fromStdString(text);
}

// Typed or pasted text for the parsers. Full-width characters and no-break spaces become their plain forms.
inline std::string plainText(QString typed)
{
    // Superscripts are kept from the folding: it would turn 2¹⁰ into 210.
    typed.replace(QRegularExpression("[\\p{No}]+"), "^");
    return typed.normalized(QString::NormalizationForm_KC)
        .remove(QRegularExpression("\\p{Cf}"))
        .toStdString();
}

} // namespace gridscope
