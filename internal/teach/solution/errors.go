package solution

import "github.com/rectsum/rectsum/internal/teach/run"

var (
	unreadable = run.Phrase{
		English: "cannot read %s: %v",
		Korean:  "%s: 파일을 읽을 수 없습니다(%v)",
	}
	unrunnable = run.Phrase{
		English: "cannot run %s: %v",
		Korean:  "%s: 명령을 실행할 수 없습니다(%v)",
	}
	tooLong = run.Phrase{
		English: "%s is past the limit of %d MiB for a solution",
		Korean:  "%s: 풀이 파일은 %d MiB를 넘을 수 없습니다",
	}
	unknownLanguage = run.Phrase{
		English: "%s does not end in one of %s",
		Korean:  "%s: 확장자가 %s 가운데 하나가 아닙니다",
	}
	noToolchain = run.Phrase{
		English: "%s: %s needs %s on the PATH",
		Korean:  "%s: %s 풀이를 채점하려면 PATH에 %s 명령이 있어야 합니다",
	}
	oldToolchain = run.Phrase{
		English: "%s: the %s on the PATH is %s, and checking needs %d.%d or later",
		Korean:  "%s: PATH에 있는 %s 버전은 %s인데, 채점하려면 %d.%d 이상이 필요합니다",
	}
	unfitJava = run.Phrase{
		English: "%s: java cannot run what %s builds; it may be older, so put both of one JDK on the PATH",
		Korean:  "%s: %s 명령으로 컴파일한 코드를 java가 실행하지 못합니다. java가 더 오래된 버전일 수 있으니 같은 JDK의 것을 PATH에 두세요",
	}
	slowBuild = run.Phrase{
		English: "%s was not built after %v",
		Korean:  "%s: 컴파일이 제한 시간(%v) 안에 끝나지 않았습니다",
	}
	unbuilt = run.Phrase{
		English: "%s cannot be built by %s",
		Korean:  "%s: 컴파일 에러가 났습니다(%s)",
	}
	brokenToolchain = run.Phrase{
		English: "%s: the %s on the PATH does not run",
		Korean:  "%s: PATH에 있는 %s 명령이 실행되지 않습니다",
	}
)
