#include "widgets/panels/arguments_panel.h"

#include "gpu/source/arguments.h"
#include "widgets/panels/labels.h"
#include "widgets/scene/picture.h"
#include "widgets/scene/strings.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace gridscope {

ArgumentsPanel::ArgumentsPanel() : m_form(new QFormLayout(this))
{
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(4);
    rebuild();
}

// The field takes a whole `iota:1000` too, as the command line does.
std::string ArgumentsPanel::textOf(const Row &row)
{
    const QString typed = qs(plainText(row.field->text())).trimmed();
    if (!row.fill || typed.contains(':') || row.fill->findText(typed) >= 0)
        return typed.toStdString();
    const QString fill = row.fill->currentText();
    return (!typed.isEmpty() ? fill + ':' + typed : fill == row.defaultFill ? "" : fill).toStdString();
}

void ArgumentsPanel::present(const Setup &setup, const std::optional<Kernel> &kernel)
{
    if (auto parameters = kernel ? std::optional(kernel->parameters) : std::nullopt;
        parameters != m_parameters) {
        m_parameters = std::move(parameters);
        rebuild();
    }
    for (size_t i = 0; i < m_rows.size(); ++i) {
        Row &row = m_rows[i];
        const auto given = setup.arguments.find(kernel->parameters[i].name);
        const QString text = given == setup.arguments.end() ? "" : qs(given->second);
        const QString fallback = qs(defaultArgument(setup, *kernel, i));
        const auto afterFill = [&](const QString &whole) { return row.fill ? whole.section(':', 1) : whole; };
        row.defaultFill = fallback.section(':', 0, 0);
        if (textOf(row) != text.toStdString())
            row.field->setText(afterFill(text));
        if (row.fill)
            row.fill->setCurrentText(text.isEmpty() ? row.defaultFill
                                                    : text.section(':', 0, 0).trimmed().toLower());
        row.field->setPlaceholderText(afterFill(fallback));
    }
}

void ArgumentsPanel::rebuild()
{
    m_rows.clear();
    while (m_form->rowCount() > 0)
        m_form->removeRow(0);
    if (!m_parameters || m_parameters->empty()) {
        m_form->addRow(plainLabel(
            m_parameters ? tr("This kernel takes none.") : tr("Known once the kernel compiles."), "muted"));
        return;
    }
    for (const Parameter &parameter : *m_parameters) {
        const Row &row =
            m_rows.emplace_back(Row{new QLineEdit, parameter.isBuffer ? new QComboBox : nullptr});
        const auto report = [this, parameter, position = m_rows.size() - 1] {
            emit edited(parameter.name, textOf(m_rows[position]), m_rows[position].field);
        };
        row.field->setAccessibleName(tr("argument %1").arg(qs(parameter.name)));
        row.field->setToolTip(qs(parameter.typeName).toHtmlEscaped() + "<br>" +
                              (parameter.isBuffer ? tr("A length, or a shape such as 64x48 or width x height")
                                                  : tr("A number, or arithmetic such as threads / 2")));
        connect(row.field, &QLineEdit::textEdited, this, report);
        auto *controls = new QHBoxLayout;
        controls->setSpacing(4);
        if (row.fill) {
            row.fill->setAccessibleName(tr("fill of %1").arg(qs(parameter.name)));
            row.fill->addItems({"zeros", "ones", "iota", "random"});
            connect(row.fill, &QComboBox::activated, this, [field = row.field, report] {
                field->setText(field->text().section(':', -1));
                report();
            });
            controls->addWidget(row.fill);
        }
        controls->addWidget(row.field, 1);
        QLabel *label = plainLabel(qs(parameter.name));
        label->setMinimumWidth(36);
        m_form->addRow(label, controls);
    }
}

} // namespace gridscope
