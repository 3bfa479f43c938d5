#include "app/window/view_deck.h"

#include "app/session/preferences.h"
#include "app/session/session.h"
#include "app/window/menus.h"
#include "app/window/transport.h"
#include "app/window/view_tools.h"
#include "gpu/source/place_text.h"
#include "widgets/scene/strings.h"
#include "widgets/scene/warp_log.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace gridscope {
namespace {

// Each tab's first view. Those that follow it in View are its other modes.
constexpr std::array tabViews{View::Hierarchy, View::Warps, View::Timeline, View::Charts, View::Chip,
                              View::Occupancy, View::Sweep, View::Compare,  View::Data,   View::Lines};

int tabOf(View view)
{
    return int(std::ranges::upper_bound(tabViews, view) - tabViews.begin()) - 1;
}

View nextMode(View view)
{
    const auto next = View(int(view) + 1);
    return view != View::Lines && tabOf(next) == tabOf(view) ? next : tabViews.at(tabOf(view));
}

} // namespace

ViewDeck::ViewDeck(Session &session)
    : m_session(session), m_tabs(new QTabBar), m_modes(new QButtonGroup(this)), m_goTo(new QLineEdit),
      m_reset(new QPushButton(tr("Fit"))), m_colorBy(new QComboBox), m_gap(new QWidget),
      m_stack(new QStackedWidget), m_rows(new QSplitter(Qt::Vertical)), m_transport(new Transport(session))
{
    for (int view = 0; view <= int(View::Lines); ++view) {
        PictureView *widget = m_views.emplace_back(new PictureView(View(view)));
        connect(widget, &PictureView::selected, &session, &Session::select);
        connect(widget, &PictureView::focused, &session, &Session::setFocus);
        connect(widget, &PictureView::hovered, &session, &Session::setHover);
        connect(widget, &PictureView::playheadMoved, &session, &Session::setPlayhead);
        connect(widget, &PictureView::launchChosen, this,
                [this](const Launch &launch) { m_session.document().editLaunch(launch); });
        if (View(view) != View::Timeline)
            m_stack->addWidget(widget);
    }
    m_tabs->setAccessibleName(tr("views"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideNone);
    m_tabs->setDrawBase(false);
    for (const View view : tabViews)
        m_tabs->setTabData(m_tabs->addTab(viewName(view)), int(view));
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int tab) { showView(View(m_tabs->tabData(tab).toInt())); });

    m_rows->setHandleWidth(1);
    m_rows->addWidget(m_stack);
    m_rows->addWidget(&widgetOf(View::Timeline));
    m_rows->setCollapsible(0, false);
    m_rows->setSizes({480, 270});
    connect(m_rows, &QSplitter::splitterMoved, this, &ViewDeck::rearranged);

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs);
    m_tools = new QWidget;
    m_tools->setLayout(buildTools());
    column->addWidget(m_tools);
    column->addWidget(m_rows, 1);
    column->addWidget(m_transport);
    showView(m_shown);
}

QLayout *ViewDeck::buildTools()
{
    auto *row = new QHBoxLayout;
    row->setContentsMargins(12, 4, 12, 4);
    row->setSpacing(4);
    for (const auto &[view, name] : {std::pair{View::Hierarchy, tr("Levels")},
                                     {View::Map, tr("Map")},
                                     {View::Stack, tr("3D")},
                                     {View::Chip, tr("SMs")},
                                     {View::Memory, tr("Memory spaces")},
                                     {View::Occupancy, tr("Resources")},
                                     {View::Limits, tr("Limits")}}) {
        auto *button = new QToolButton;
        button->setText(name);
        button->setCheckable(true);
        m_modes->addButton(button, int(view));
        row->addWidget(button);
    }
    connect(m_modes, &QButtonGroup::idClicked, this, [this](int view) { showView(View(view)); });

    m_goTo->setAccessibleName(tr("go to"));
    m_goTo->setPlaceholderText(tr("Go to block, thread or index"));
    m_goTo->setToolTip(tr("block 5,3   or   block 5,3 thread 2,0   or   warp 2   or   a global index"));
    m_goTo->setMaximumWidth(200);
    m_goTo->setMinimumWidth(90);
    connect(m_goTo, &QLineEdit::returnPressed, this, &ViewDeck::goToTypedPlace);
    connect(m_reset, &QPushButton::clicked, this, [this] {
        widgetOf(m_shown).resetViewpoint();
        widgetOf(View::Timeline).resetViewpoint();
    });
    m_colorBy->setAccessibleName(tr("colour by"));
    m_colorBy->addItems(
        {tr("Colour by SM"), tr("Colour by warp"), tr("Colour by start time"), tr("Colour by duration")});
    connect(m_colorBy, &QComboBox::activated, this,
            [this](int choice) { m_session.setColorBy(ColorBy(choice)); });
    m_sweepTools = sweepTools(m_session, [this](const QString &reason) { emit unreadable(reason); });
    m_historyTools = historyTools(m_session);

    m_dataTools = steppingTools(m_session, widgetOf(View::Data));
    m_linesTools = steppingTools(m_session, widgetOf(View::Lines));
    for (QWidget *wide : {m_gap, m_sweepTools, m_historyTools, m_dataTools, m_linesTools})
        row->addWidget(wide, 1);
    for (QWidget *control : std::initializer_list<QWidget *>{m_goTo, m_reset, m_colorBy})
        row->addWidget(control, control == m_goTo);
    return row;
}

void ViewDeck::showView(View view)
{
    m_shown = view;
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(tabOf(view));
    m_tabs->setTabData(tabOf(view), int(view));
    for (QAbstractButton *mode : m_modes->buttons()) {
        mode->setVisible(tabOf(View(m_modes->id(mode))) == tabOf(view));
        mode->setChecked(View(m_modes->id(mode)) == view);
    }
    const bool isOfThreads = view < View::Occupancy;

    m_tabs->setVisible(!m_isPresented);
    m_tools->setVisible(!m_isPresented);
    m_gap->setVisible(view <= View::Limits);
    m_colorBy->setVisible(isOfThreads);
    m_transport->setVisible(isOfThreads && !m_isPresented);
    widgetOf(View::Timeline).setVisible(m_isPresented ? view == View::Timeline : isOfThreads);
    m_goTo->setVisible(isOfThreads || view >= View::Data);
    m_reset->setVisible(isOfThreads || view == View::Data);
    m_dataTools->setVisible(view == View::Data);
    m_linesTools->setVisible(view == View::Lines);
    m_sweepTools->setVisible(view == View::Sweep);
    m_historyTools->setVisible(view == View::Compare);
    m_stack->setVisible(view != View::Timeline);
    if (view != View::Timeline) {
        m_stack->setCurrentWidget(&widgetOf(view));
    } else if (m_rows->sizes().back() == 0) {
        m_rows->setSizes({480, 270});
    }
    m_session.setShowsData(view == View::Data);
    emit rearranged();
}

void ViewDeck::goToTypedPlace()
{
    const Picture &picture = m_session.picture();
    const auto place = parseDestination(plainText(m_goTo->text()), picture.launch(), picture.selection);
    emit unreadable(place ? QString() : tr("go to: %1").arg(qs(place.error().message)));
    if (!place)
        return;
    m_session.select(place->selection);
    widgetOf(m_shown).zoomToSelection(place->level);
    widgetOf(m_shown).setFocus();
}

void ViewDeck::present(const Theme &theme)
{
    m_colorBy->setCurrentIndex(int(m_session.picture().colorBy));
    for (PictureView *view : m_views)
        view->present(m_session.picture(), theme);
}

void ViewDeck::addActionsTo(QMenu &menu)
{
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        addCommand(menu, m_tabs->tabText(tab), Qt::CTRL | Qt::Key(Qt::Key_0 + (tab + 1) % 10), [=, this] {
            showView(View(m_tabs->tabData(tab).toInt()));
            widgetOf(m_shown).setFocus();
        });
    addCommand(menu, tr("Next &Mode"), Qt::CTRL | Qt::Key_M, [this] {
        showView(nextMode(m_shown));
        widgetOf(m_shown).setFocus();
    });
    menu.addSeparator();
    addCommand(menu, tr("&Go To…"), Qt::CTRL | Qt::Key_G, [this] {
        if (!m_goTo->isVisible())
            showView(View::Hierarchy);
        m_goTo->setFocus();
        m_goTo->selectAll();
    });
    addCommand(menu, tr("&Fit"), Qt::CTRL | Qt::Key_F, [this] { m_reset->click(); });
    addCommand(menu, tr("&Pin or Unpin This Run"), Qt::CTRL | Qt::Key_P, [this] { m_session.togglePin(); });
    menu.addSeparator();
    m_transport->addActionsTo(menu);
}

PictureView &ViewDeck::current() const
{
    PictureView &timeline = widgetOf(View::Timeline);
    return window()->focusWidget() == &timeline && timeline.isVisible() ? timeline : widgetOf(m_shown);
}

int ViewDeck::currentLine() const
{
    const WarpLog log(m_session.picture());
    if (m_shown == View::Lines && !log.steps.empty())
        return log.steps[log.focus.step]->line;
    return m_shown == View::Data && !log.accesses.empty() ? log.accesses[log.focus.access]->line : 0;
}

void ViewDeck::showExample(const Example &example)
{
    m_session.select(example.selection);
    m_session.setFocus(focusOn(example));
    showView(example.topic == Example::Lines ? View::Lines : View::Data);
    widgetOf(m_shown).setFocus();
}

void ViewDeck::frame(View view, const Viewpoint &viewpoint, Level zoom)
{
    showView(view);
    widgetOf(View::Timeline).frame({}, Level::Grid);
    widgetOf(view).frame(viewpoint, zoom);
    if (m_isPresented)
        widgetOf(view).setFocus();
}

void ViewDeck::turnBy(int views)
{
    showView(View((int(m_shown) + views + m_views.size()) % m_views.size()));
    widgetOf(m_shown).setFocus();
}

void ViewDeck::setPresented(std::optional<qreal> scale)
{
    m_isPresented = scale.has_value();
    for (PictureView *view : m_views)
        view->setScale(scale.value_or(1));
    showView(m_shown);
}

void ViewDeck::restore(const Preferences &preferences)
{
    m_rows->restoreState(preferences.rows);
    showView(View(std::max<qsizetype>(viewKeys().indexOf(preferences.view), 0)));
    m_colorBy->setCurrentIndex(std::clamp(preferences.colorBy, 0, m_colorBy->count() - 1));
    m_session.setColorBy(ColorBy(m_colorBy->currentIndex()));
}

void ViewDeck::store(Preferences &preferences) const
{
    preferences.rows = m_rows->saveState();
    preferences.view = viewKeys().at(int(m_shown));
    preferences.colorBy = m_colorBy->currentIndex();
}

} // namespace gridscope
