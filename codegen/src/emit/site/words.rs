//! The site's own words. `{}` stands for a name or a figure. The Vietnamese is model-translated.

macro_rules! words {
    ($($name:ident: $ja:literal, $en:literal, $vi:literal;)*) => {
        pub struct Words { $(pub $name: &'static str,)* }
        pub static JA: Words = Words { $($name: $ja,)* };
        pub static EN: Words = Words { $($name: $en,)* };
        pub static VI: Words = Words { $($name: $vi,)* };
    };
}

words! {
    tag: "ja", "en", "vi";
    language: "日本語", "English", "Tiếng Việt";
    site: "MCP ツールリファレンス", "MCP tool reference", "Tài liệu công cụ MCP";
    skip: "本文へ", "Skip to content", "Đến nội dung";
    menu: "メニュー", "Menu", "Menu";
    languages: "言語", "Language", "Ngôn ngữ";
    theme: "ライトとダークを切り替える", "Switch between light and dark", "Chuyển giữa giao diện sáng và tối";
    search: "ツール・項目・エラーを検索", "Search tools, fields and errors", "Tìm công cụ, trường và lỗi";
    nothing_found: "見つかりませんでした。", "Nothing found.", "Không tìm thấy kết quả.";
    generated: "このサイトはカタログから生成されています。ベトナム語は AI モデルによる翻訳です。",
        "Generated from the catalog. The Vietnamese is model-translated.",
        "Trang này được tạo từ catalog. Phần tiếng Việt do mô hình AI dịch.";
    translation_notice: "", "",
        "Phần tiếng Việt do mô hình AI dịch. Nội dung chưa có bản tiếng Việt được hiển thị bằng tiếng Anh.";

    tools: "ツール", "Tools", "Công cụ";
    tools_lede: "AI クライアントが MCP で呼び出せるすべてのツールと、その入力・出力・制限です。",
        "Every tool that an AI client can call over MCP, with its inputs, outputs and limits.",
        "Mọi công cụ mà ứng dụng AI có thể gọi qua MCP, cùng đầu vào, đầu ra và giới hạn.";
    instructions: "モデルへの案内文", "What the server tells a model first", "Hướng dẫn máy chủ gửi cho mô hình";
    domains: "ドメイン", "Domains", "Nhóm chức năng";
    reads: "読取", "Reads", "Công cụ đọc";
    writes: "書込", "Writes", "Công cụ ghi";
    read: "読取", "Read", "Đọc";
    write: "書込", "Write", "Ghi";
    write_sync: "書込（同期）", "Write", "Ghi (đồng bộ)";
    write_async: "書込（非同期）", "Async write", "Ghi (bất đồng bộ)";

    matrix: "スコープ一覧", "Scope matrix", "Ma trận scope";
    matrix_lede: "ツールを呼び出すには、その行のスコープがすべて必要です。",
        "A caller needs every scope in a tool's row.",
        "Để gọi một công cụ, cần có mọi scope trong hàng của công cụ đó.";
    by_scope: "スコープ別", "By scope", "Theo scope";
    by_tool: "ツール別", "By tool", "Theo công cụ";
    tool: "ツール", "Tool", "Công cụ";
    phase: "フェーズ", "Phase", "Giai đoạn";
    effect: "副作用", "Effect", "Tác động";
    scopes: "スコープ", "Scopes", "Scope";
    no_scope: "スコープ不要", "No scope needed", "Không cần scope";
    action_scopes: "実行する各操作のスコープ", "Those of each action that it would run", "Scope của từng thao tác sẽ chạy";

    errors: "エラーコード", "Error codes", "Mã lỗi";
    errors_lede: "失敗した呼び出しは isError を立て、error_code・message・details・request_id・retryable を JSON で返します。",
        "A failed call sets isError and returns error_code, message, details, request_id and retryable as JSON.",
        "Lệnh gọi thất bại đặt isError và trả về error_code, message, details, request_id và retryable dạng JSON.";
    reasons: "項目ごとの理由", "Reasons for an item", "Lý do cho từng mục";
    reasons_lede: "プレビューの対象外や注意、バッチの失敗に付くコードです。",
        "The codes of a preview's skips and warnings, and of a batch's failures.",
        "Mã của các mục bị bỏ qua, cảnh báo trong bản xem trước và các mục thất bại của một lô.";
    retryable: "再試行可", "Retryable", "Có thể thử lại";
    backend_status: "バックエンドの HTTP", "Backend HTTP", "HTTP của backend";
    applies_all: "すべてのツール", "Every tool", "Mọi công cụ";
    applies_paged: "ページングするツール", "Paged tools", "Công cụ có phân trang";
    applies_period: "期間に上限のあるツール", "Tools with a longest period", "Công cụ có giới hạn khoảng thời gian";
    applies_write: "すべての書込", "Every write", "Mọi thao tác ghi";
    applies_confirm: "承認が必要になりうる書込", "Writes that can need approval", "Thao tác ghi có thể cần phê duyệt";
    applies_service: "サーバーとバックエンドの間のみ", "Only between server and backend", "Chỉ giữa máy chủ và backend";

    prompts: "プロンプト", "Prompts", "Prompt";
    prompts_lede: "クライアントのメニューから選べる、よくある作業です。",
        "Common jobs that a person can pick from the client's menu.",
        "Các tác vụ thường gặp mà người dùng có thể chọn từ menu của ứng dụng.";
    prompt_text: "モデルに渡す文章", "The text that the model gets", "Nội dung mô hình nhận được";

    listed_as: "tools/list での名前", "Name in tools/list", "Tên trong tools/list";
    public: "外部に公開", "Public", "Công khai";
    destructive: "削除・上書き", "Removes or overwrites", "Xóa hoặc ghi đè";
    proposal: "このスキーマは提案です。バックエンドの実際の列は未確認です。",
        "This schema is a proposal: the backend's real columns are unknown.",
        "Schema này là đề xuất: chưa rõ các cột thực tế của backend.";
    description: "モデルが読む説明", "What the model reads", "Mô tả mà mô hình đọc";
    cost: "バイト（名前・説明・入力スキーマ）", "bytes with name and input schema", "byte, gồm tên và schema đầu vào";
    inputs: "入力", "Inputs", "Đầu vào";
    no_inputs: "このツール固有の入力はありません。", "It has no inputs of its own.", "Công cụ không có đầu vào riêng.";
    common_inputs: "共通の入力", "Common inputs", "Đầu vào chung";
    outputs: "出力", "Outputs", "Đầu ra";
    preview: "dry_run のときの data", "data of a dry run", "data khi dry_run";
    limits: "制限", "Limits", "Giới hạn";
    no_limits: "サーバー全体の制限のほかに、固有の制限はありません。", "None beyond the server's own.",
        "Không có giới hạn riêng ngoài giới hạn chung của máy chủ.";
    tool_errors: "エラー", "Errors", "Lỗi";
    shared_errors: "共通のエラー", "Shared errors", "Lỗi chung";
    examples: "例", "Examples", "Ví dụ";
    example_output: "結果の例（data）", "Sample result (data)", "Kết quả mẫu (data)";
    backend: "バックエンド", "Backend", "Backend";
    request: "バックエンドが受け取る項目", "What the backend gets", "Dữ liệu backend nhận";
    answer: "バックエンドが返す data", "The backend's data", "data mà backend trả về";

    required: "必須", "required", "bắt buộc";
    always: "常にあり", "always", "luôn có";
    default: "既定", "default", "mặc định";
    characters: "文字", "characters", "ký tự";
    items: "件", "items", "phần tử";
    fields: "項目", "fields", "trường";
    each: "各要素", "each", "mỗi phần tử";
    pattern: "形式", "pattern", "mẫu";
    unique: "重複不可", "no duplicates", "không trùng lặp";
    day_start: "日付だけならその日の始まり", "a bare date is the day's start", "chỉ có ngày: đầu ngày";
    day_end: "日付だけならその日の終わり", "a bare date is the day's end", "chỉ có ngày: cuối ngày";
    opaque: "自由形式の JSON", "free-form JSON", "JSON tự do";
    personal: "監査記録では伏せ字", "masked in the audit trail", "được che trong nhật ký kiểm toán";
    from_phase: "フェーズ {} から", "from phase {}", "từ giai đoạn {}";
    before_phase: "フェーズ {} より前", "before phase {}", "trước giai đoạn {}";
    placeholders: "差し込み", "placeholders", "biến thay thế";
    strict: "空の値は拒否", "a blank is refused", "từ chối giá trị rỗng";
    verbatim: "前後の空白もそのまま", "not trimmed", "giữ nguyên khoảng trắng";
    disjoint: "時間帯の重複不可", "no overlaps", "không chồng giờ";
    long_run: "{} 日以上続くと警告", "warns from {} days in a row", "cảnh báo từ {} ngày liên tiếp";

    period: "期間", "Period", "Khoảng thời gian";
    compared: "以前の期間と比較します", "Compared with an earlier period", "So sánh với một kỳ trước";
    rate: "回数", "Rate", "Tần suất";
    per_grant: "接続ごと", "for each connection", "cho mỗi kết nối";
    per_target_user: "対象ユーザーごと", "for each target user", "cho mỗi người dùng đích";
    alone: "ほかの回数制限には数えません", "Uses up no other allowance", "Không tính vào hạn mức khác";
    size: "サイズ", "Size", "Kích thước";
    paged: "ページ単位で返します。続きは meta.next_cursor で取得します", "Paged; meta.next_cursor leads on",
        "Có phân trang; dùng meta.next_cursor để lấy tiếp";
    series: "大きすぎる結果は、より粗い {} を示して拒否します", "An oversized result is refused, naming a coarser {}",
        "Kết quả quá lớn bị từ chối, kèm gợi ý {} thô hơn";
    large_with: "{} を指定すると結果の上限が上がります", "{} raises the size limit of the result",
        "{} nâng giới hạn kích thước của kết quả";
    max_rows: "{} 行を超える一覧は先頭だけを返し、meta.notice に示します", "A list of over {} rows is cut short, and meta.notice says so",
        "Danh sách dài hơn {} dòng sẽ bị cắt ngắn, có ghi chú trong meta.notice";
    wait: "待機", "Waiting", "Chờ";
    wait_while: "{} の間、最長 {} 秒待ちます。呼び出しは 1 回と数えます", "While {}, for up to {} seconds. It counts as one call",
        "Khi {}, tối đa {} giây. Tính là một lệnh gọi";
    actions: "操作", "Actions", "Thao tác";
    counts_locations: "拠点数で数えます", "counting locations", "tính theo địa điểm";
    confirmation: "承認", "Approval", "Phê duyệt";
    confirm_from: "対象が {} 件以上のとき。直前の呼び出しと合算します（{}）", "From {} targets, added up over recent calls ({})",
        "Từ {} đối tượng, cộng dồn các lệnh gọi gần đây ({})";
    confirm_locations: "{} 拠点以上のとき。同じく合算します", "From {} locations, added up likewise", "Từ {} địa điểm, cũng cộng dồn như vậy";
    confirm_always: "{} のときは常に", "Always with {}", "Luôn cần khi có {}";

    login: "ログイン", "Run as", "Chạy với tài khoản";
    run: "実行", "Run", "Chạy";
    dry_run: "プレビュー（dry_run）", "Dry run", "Chạy thử (dry_run)";
    run_hint: "デモサーバー（{} demo）の /docs では、この例を編集して実行できます。",
        "At /docs of a demo server ({} demo) you can edit and run these.",
        "Tại /docs của máy chủ demo ({} demo), bạn có thể sửa và chạy các ví dụ này.";
    succeeded: "成功", "Succeeded", "Thành công";
    failed: "エラー", "Failed", "Thất bại";
    bad_json: "入力が JSON のオブジェクトではありません", "The input is not a JSON object", "Đầu vào không phải đối tượng JSON";
    approve: "承認ページを開く", "Open the approval page", "Mở trang phê duyệt";

    backend_api: "バックエンド API", "Backend API", "API backend";
    backend_lede: "MCP サーバーがバックエンドに送るリクエストと、期待する応答です。",
        "What the MCP server asks of the application behind it, and what it expects back.",
        "Những yêu cầu mà máy chủ MCP gửi đến ứng dụng phía sau, và phản hồi được mong đợi.";
    conventions: "共通の規則", "Conventions", "Quy ước chung";
    assertion: "アサーション", "The assertion", "Assertion";
    tool_endpoints: "ツール用のエンドポイント", "Tool endpoints", "Endpoint của công cụ";
    service_endpoints: "サービス用のエンドポイント", "Service endpoints", "Endpoint dịch vụ";
    preview_answer: "プレビューの data", "A preview's data", "data của bản xem trước";
    audit_event: "監査イベント", "An audit event", "Sự kiện kiểm toán";
}
